terrella_test(world_file SOURCES world_file_test.cpp LINK terrella_world)
