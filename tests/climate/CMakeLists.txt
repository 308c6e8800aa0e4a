terrella_test(climate SOURCES climate_test.cpp LINK terrella_climate)
