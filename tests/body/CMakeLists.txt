terrella_test(body SOURCES definition_test.cpp page_test.cpp subtypes_test.cpp LINK terrella_body nlohmann_json::nlohmann_json)
