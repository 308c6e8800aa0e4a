terrella_test(sources SOURCES inputs_test.cpp settings_test.cpp source_test.cpp LINK terrella_sources)
