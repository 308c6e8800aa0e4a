terrella_module(opening
    SOURCES body_options.cpp packs.cpp
    PUBLIC terrella_pack
    PRIVATE terrella_tables)
