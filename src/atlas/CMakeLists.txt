terrella_module(atlas
    SOURCES atlas.cpp command_line.cpp descriptions.cpp downloads.cpp file_stamps.cpp folder_search.cpp
            job_reporter.cpp layers.cpp listed_body.cpp listing.cpp measures.cpp open_body.cpp
            orbit_picture.cpp replies.cpp settlement_routes.cpp shelf.cpp small_globe.cpp static_atlas.cpp trials.cpp
            web_files.cpp
    PUBLIC terrella_http terrella_settlements terrella_sources
    PRIVATE nlohmann_json::nlohmann_json PkgConfig::zip terrella_climate terrella_engines terrella_export terrella_tiles
            terrella_valleys terrella_world ZLIB::ZLIB)
