terrella_module(lava
    SOURCES
        bed.cpp breakouts.cpp channels.cpp course.cpp crust.cpp crust_donor.cpp fronts.cpp lattice.cpp
        lava_field.cpp made_crusts.cpp obstacles.cpp pressure_ridges.cpp schedule.cpp sheet.cpp sheet_step.cpp
        unit.cpp
    PUBLIC terrella_plane
    PRIVATE terrella_noise PkgConfig::highway)
