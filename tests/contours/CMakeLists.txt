terrella_test(contours SOURCES checks_test.cpp constraints_test.cpp surface_test.cpp thinning_test.cpp
    LINK terrella_contours nlohmann_json::nlohmann_json)
