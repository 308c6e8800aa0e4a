terrella_module(geology
    SOURCES craters.cpp hotspots.cpp ice_shell.cpp margins.cpp mosaic.cpp plates.cpp relief.cpp structure.cpp
    PUBLIC terrella_body terrella_sphere
    PRIVATE terrella_noise)
