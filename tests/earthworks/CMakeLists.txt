terrella_test(earthworks SOURCES erase_test.cpp landforms_test.cpp stamp_test.cpp LINK terrella_earthworks)
