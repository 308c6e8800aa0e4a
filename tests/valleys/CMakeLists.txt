terrella_test(valleys SOURCES valleys_test.cpp LINK terrella_valleys)
