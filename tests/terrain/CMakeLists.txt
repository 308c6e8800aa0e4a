terrella_test(terrain SOURCES raster_terrain_test.cpp LINK terrella_terrain)
