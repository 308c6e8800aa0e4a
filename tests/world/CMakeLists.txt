terrella_test(world SOURCES world_file_test.cpp world_test.cpp zoom_test.cpp LINK terrella_world
    TOGETHER Four/AnyClass Zoom)
