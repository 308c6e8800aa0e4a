terrella_module(gis
    SOURCES elevation.cpp gdal_support.cpp geojson.cpp geotiff.cpp georeference.cpp
    PUBLIC terrella_image terrella_terrain
    PRIVATE GDAL::GDAL nlohmann_json::nlohmann_json)
