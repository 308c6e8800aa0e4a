terrella_test(sources SOURCES settings_test.cpp source_test.cpp LINK terrella_sources)
