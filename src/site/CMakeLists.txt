terrella_module(site
    SOURCES
        flow_stage.cpp
        flow_table.cpp
        plume_table.cpp
        ground_base.cpp
        ground_stage.cpp
        ground_table.cpp
        recipe_table.cpp
        surface_table.cpp
    PUBLIC terrella_earthworks terrella_coat terrella_lava terrella_gis terrella_plane
    PRIVATE nlohmann_json::nlohmann_json PkgConfig::xxhash tomlplusplus::tomlplusplus)
