terrella_test(pack SOURCES pack_file_test.cpp pack_writer_test.cpp smoothness_test.cpp tile_directions_test.cpp
    LINK terrella_contours terrella_pack nlohmann_json::nlohmann_json)
