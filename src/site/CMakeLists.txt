terrella_module(site
    SOURCES
        recipe_table.cpp
    PUBLIC terrella_gis terrella_plane
    PRIVATE nlohmann_json::nlohmann_json PkgConfig::xxhash tomlplusplus::tomlplusplus)
