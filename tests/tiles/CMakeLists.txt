terrella_test(tiles SOURCES merged_tiles_test.cpp tiles_test.cpp LINK terrella_tiles terrella_world)
