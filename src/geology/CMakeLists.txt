terrella_module(geology
    SOURCES continents.cpp craters.cpp crust_turn.cpp desert_forms.cpp hotspots.cpp hypsometry.cpp
            ice_cracks.cpp margins.cpp mosaic.cpp plate_count.cpp plates.cpp relief.cpp shore_distance.cpp
            sketch_outline.cpp sketched_structure.cpp structure.cpp
    PUBLIC terrella_body terrella_sphere terrella_terrain
    PRIVATE terrella_noise PkgConfig::highway)
