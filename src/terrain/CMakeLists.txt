terrella_module(terrain
    SOURCES terrain.cpp
    PUBLIC terrella_body terrella_sphere
    PRIVATE PkgConfig::highway)
