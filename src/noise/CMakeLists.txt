terrella_module(noise
    SOURCES noise.cpp
    PUBLIC terrella_base
    PRIVATE PkgConfig::highway)
