terrella_module(view
    SOURCES bloom.cpp camera.cpp develop.cpp ground_cover.cpp landscape.cpp shading.cpp shadows.cpp sight.cpp
            skin.cpp sky.cpp tree_shapes.cpp trees.cpp view.cpp
    PUBLIC terrella_plane terrella_render
    PRIVATE terrella_climate terrella_noise PkgConfig::highway)
