terrella_module(painters
    SOURCES crater_field.cpp cratered.cpp giant.cpp icy.cpp jets.cpp molten.cpp painter.cpp volcanic.cpp
    PUBLIC terrella_terrain
    PRIVATE terrella_geology terrella_noise PkgConfig::highway)
