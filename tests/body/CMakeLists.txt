terrella_test(body
    SOURCES classify_test.cpp definition_test.cpp layout_test.cpp page_test.cpp phrases_test.cpp quantity_test.cpp
            subtypes_test.cpp
    LINK terrella_body terrella_tables nlohmann_json::nlohmann_json)
