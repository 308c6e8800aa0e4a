terrella_test(site
    SOURCES
        features_test.cpp
        recipe_table_test.cpp
        site_sheet_test.cpp
        stage_cache_test.cpp
    LINK terrella_site)
