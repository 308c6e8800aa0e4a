terrella_test(painters SOURCES painters_test.cpp LINK terrella_painters terrella_world)
