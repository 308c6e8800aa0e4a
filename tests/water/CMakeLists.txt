terrella_test(water SOURCES water_test.cpp LINK terrella_water)
