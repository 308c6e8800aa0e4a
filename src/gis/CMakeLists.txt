terrella_module(gis
    SOURCES connection.cpp contour_features.cpp contour_layer.cpp dataset_files.cpp elevation.cpp
            dem_file.cpp dem_frame.cpp dem_heights.cpp projection.cpp ground_raster.cpp site_frame.cpp traces.cpp
            gdal_support.cpp geojson.cpp geotiff.cpp georeference.cpp geopackage.cpp map_lines.cpp pixels.cpp polygons.cpp
            map_projection.cpp workbook.cpp
    PUBLIC terrella_image terrella_plane terrella_terrain
    PRIVATE PkgConfig::gdal nlohmann_json::nlohmann_json PkgConfig::proj PkgConfig::zip terrella_tables)
