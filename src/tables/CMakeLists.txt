terrella_module(tables
    SOURCES delimited.cpp document.cpp markdown.cpp markup.cpp mediawiki.cpp wikitext.cpp
    PUBLIC terrella_base
    PRIVATE PkgConfig::cmark)
