terrella_test(vectors SOURCES regions_test.cpp vectors_test.cpp
    LINK terrella_vectors PkgConfig::gdal nlohmann_json::nlohmann_json)
