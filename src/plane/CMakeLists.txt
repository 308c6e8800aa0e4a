terrella_module(plane
    SOURCES fill.cpp filters.cpp raster.cpp
    PUBLIC terrella_base)
