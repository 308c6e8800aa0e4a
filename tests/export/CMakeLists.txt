terrella_test(export SOURCES export_test.cpp sample_test.cpp vectors_test.cpp
    LINK terrella_export nlohmann_json::nlohmann_json)
