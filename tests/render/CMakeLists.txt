terrella_test(render SOURCES render_test.cpp sky_test.cpp window_map_test.cpp
    LINK terrella_climate terrella_render terrella_world)
