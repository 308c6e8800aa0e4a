terrella_test(fallout SOURCES fallout_test.cpp LINK terrella_fallout)
