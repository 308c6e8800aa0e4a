terrella_test(plane SOURCES fill_test.cpp filters_test.cpp LINK terrella_plane)
