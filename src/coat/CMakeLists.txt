terrella_module(coat
    SOURCES cover_rules.cpp fumaroles.cpp heat.cpp lake_crust.cpp landform.cpp locales.cpp materials.cpp mixer.cpp
            site_surface.cpp tiling.cpp
    PUBLIC $<TARGET_NAME_IF_EXISTS:terrella_earthworks> terrella_fallout terrella_image terrella_lava)
if(NOT TARGET terrella_earthworks)
    file(CREATE_LINK ${PROJECT_SOURCE_DIR}/src/earthworks ${PROJECT_BINARY_DIR}/modules/coat/earthworks SYMBOLIC)
endif()
