terrella_module(body
    SOURCES catalogue.cpp classify.cpp color_words.cpp definition.cpp derive.cpp keys.cpp kinds.cpp own_ground.cpp
        quantity.cpp star.cpp star_color.cpp steering.cpp subtypes.cpp units.cpp words.cpp
        cells.cpp columns.cpp exoplanet_archive.cpp headings.cpp layout.cpp page.cpp page_stars.cpp phrases.cpp records.cpp
    PUBLIC terrella_base
    PRIVATE nlohmann_json::nlohmann_json PkgConfig::md terrella_tables)
