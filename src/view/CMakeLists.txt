terrella_module(view
    SOURCES camera.cpp ground_cover.cpp landscape.cpp shading.cpp shadows.cpp sight.cpp sky.cpp
            tree_shapes.cpp trees.cpp view.cpp
    PUBLIC terrella_render
    PRIVATE terrella_climate terrella_noise PkgConfig::highway)
