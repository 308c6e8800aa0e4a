terrella_module(geology
    SOURCES craters.cpp desert_forms.cpp hotspots.cpp hypsometry.cpp ice_cracks.cpp margins.cpp mosaic.cpp
            plates.cpp relief.cpp structure.cpp
    PUBLIC terrella_body terrella_sphere
    PRIVATE terrella_noise PkgConfig::highway)
