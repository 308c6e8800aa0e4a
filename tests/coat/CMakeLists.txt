terrella_test(coat SOURCES lake_crust_test.cpp site_surface_test.cpp tiling_test.cpp LINK terrella_coat)
