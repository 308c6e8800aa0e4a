terrella_module(settlements
    SOURCES document.cpp geojson.cpp geometry_json.cpp sidecar.cpp tracks.cpp
            flooding.cpp footholds.cpp place_names.cpp proposal.cpp prospects.cpp settle.cpp
    PUBLIC terrella_json terrella_sources
    PRIVATE nlohmann_json::nlohmann_json PkgConfig::xxhash terrella_climate terrella_gis)
