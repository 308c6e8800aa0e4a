terrella_test(plane SOURCES filters_test.cpp LINK terrella_plane)
