terrella_module(painters
    SOURCES close_up.cpp crater_field.cpp cratered.cpp giant.cpp icy.cpp jets.cpp molten.cpp node_lattice.cpp
            painter.cpp rough_ground.cpp scatter.cpp small_craters.cpp small_flows.cpp small_ridges.cpp
            small_scarps.cpp small_slabs.cpp volcanic.cpp
    PUBLIC terrella_terrain
    PRIVATE terrella_geology terrella_noise PkgConfig::highway)
