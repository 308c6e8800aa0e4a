terrella_module(gis
    SOURCES connection.cpp contour_features.cpp contour_layer.cpp elevation.cpp
            gdal_support.cpp geojson.cpp geotiff.cpp georeference.cpp outlines.cpp pixels.cpp polygons.cpp
    PUBLIC terrella_image terrella_terrain
    PRIVATE GDAL::GDAL nlohmann_json::nlohmann_json)
