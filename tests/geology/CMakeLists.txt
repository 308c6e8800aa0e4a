terrella_test(geology SOURCES geology_test.cpp LINK terrella_geology)
