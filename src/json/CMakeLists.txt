terrella_module(json
    SOURCES exact_json.cpp
    PUBLIC nlohmann_json::nlohmann_json terrella_base)
