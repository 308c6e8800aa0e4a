terrella_module(generate
    SOURCES batch.cpp bodies.cpp file_stems.cpp generate.cpp ledger.cpp maker.cpp report.cpp sheets.cpp site_job.cpp
    PUBLIC terrella_sources
    PRIVATE nlohmann_json::nlohmann_json terrella_formats terrella_portrait terrella_render terrella_settlements
            terrella_world)
set_source_files_properties(maker.cpp PROPERTIES COMPILE_DEFINITIONS TERRELLA_VERSION="${PROJECT_VERSION}")
