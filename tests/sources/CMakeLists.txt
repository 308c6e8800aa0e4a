terrella_test(sources SOURCES source_test.cpp LINK terrella_sources)
