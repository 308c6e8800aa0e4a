terrella_module(tiles
    SOURCES cube_export.cpp cube_faces.cpp mbtiles.cpp pyramid.cpp tile_arrows.cpp tile_cover.cpp
            tile_folder.cpp tile_grid.cpp tile_ground.cpp tile_layer.cpp tile_painter.cpp tile_place.cpp
            tile_rivers.cpp tile_vertices.cpp tilejson.cpp
    PUBLIC terrella_formats
    PRIVATE nlohmann_json::nlohmann_json SQLite::SQLite3 terrella_climate terrella_site)
