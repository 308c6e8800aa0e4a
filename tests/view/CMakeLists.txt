terrella_test(view SOURCES view_test.cpp LINK terrella_climate terrella_view terrella_world)
