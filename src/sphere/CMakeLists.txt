terrella_module(sphere
    SOURCES cell_classes.cpp clip.cpp cube.cpp equirectangular.cpp face_places.cpp field_stack.cpp fields.cpp frame.cpp geometry.cpp grid.cpp
            healpix.cpp window.cpp
    PUBLIC terrella_base
    PRIVATE PkgConfig::highway)
