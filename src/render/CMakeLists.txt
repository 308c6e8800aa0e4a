terrella_module(render
    SOURCES air.cpp captions.cpp globe.cpp globe_scene.cpp globe_shading.cpp layer_picture.cpp map.cpp
            map_shading.cpp normals.cpp paintbox.cpp palette.cpp panels.cpp rings.cpp river_ink.cpp
            survey.cpp system_sheet.cpp tints.cpp
            cartouche.cpp contour_labels.cpp graticule.cpp ground_grain.cpp ink.cpp locator.cpp
            window_look.cpp window_map.cpp window_overlay.cpp window_rivers.cpp window_shading.cpp
            window_survey.cpp
            lettering.cpp map_key.cpp map_page.cpp map_plane.cpp projected_ground.cpp projected_plane.cpp
            arrows.cpp band_scale.cpp class_topics.cpp field_topics.cpp map_labels.cpp plane_survey.cpp
            climograph.cpp pixel_shapes.cpp plate_borders.cpp region_colors.cpp topic.cpp
    PUBLIC terrella_gis terrella_image terrella_terrain
    PRIVATE terrella_climate terrella_noise PkgConfig::highway)
