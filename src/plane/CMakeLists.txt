terrella_module(plane
    SOURCES filters.cpp raster.cpp
    PUBLIC terrella_base)
