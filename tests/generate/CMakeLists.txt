terrella_test(generate SOURCES file_stems_test.cpp LINK terrella_generate)
