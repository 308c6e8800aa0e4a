terrella_module(plane
    SOURCES figure.cpp fill.cpp filters.cpp patch.cpp raster.cpp row_sampler.cpp
    PUBLIC terrella_base)
