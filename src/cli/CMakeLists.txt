terrella_module(cli
    SOURCES commands.cpp console.cpp flags.cpp manuals.cpp program.cpp window_flags.cpp
            data_flags.cpp export_flags.cpp tiles_flags.cpp generate_flags.cpp picture_flags.cpp source_flags.cpp
            atlas_flags.cpp publish_flags.cpp serve_flags.cpp settle_flags.cpp
    PUBLIC terrella_export terrella_generate terrella_portrait terrella_render terrella_tiles terrella_view
           terrella_atlas terrella_publish terrella_serve terrella_settlements
    PRIVATE CLI11::CLI11 terrella_overlay terrella_tables terrella_world)
set_source_files_properties(flags.cpp PROPERTIES COMPILE_DEFINITIONS TERRELLA_VERSION="${PROJECT_VERSION}")

get_property(modules GLOBAL PROPERTY terrella_modules)
get_target_property(exr OpenEXR::OpenEXR LOCATION)
get_target_property(toml tomlplusplus::tomlplusplus LOCATION)
terrella_delay_load(terrella_stubs MODULES ${modules}
    LIBRARIES ${exr} ${toml} ${GMP_LIBRARIES} ${SQLite3_LIBRARY} ${ZLIB_LIBRARIES} ${cmark_LINK_LIBRARIES}
              ${curl_LINK_LIBRARIES} ${gdal_LINK_LIBRARIES} ${highway_LINK_LIBRARIES} ${isal_LINK_LIBRARIES}
              ${md_LINK_LIBRARIES} ${microhttpd_LINK_LIBRARIES} ${pango_LINK_LIBRARIES} ${proj_LINK_LIBRARIES}
              ${utf8proc_LINK_LIBRARIES} ${xxhash_LINK_LIBRARIES} ${zip_LINK_LIBRARIES})

add_executable(terrella main.cpp)
target_link_libraries(terrella PRIVATE terrella_cli terrella_options terrella_stubs)

add_custom_target(terrella_programs DEPENDS terrella)
if(TARGET terrella_cluster)
    add_executable(terrella-mpi mpi_main.cpp)
    target_link_libraries(terrella-mpi PRIVATE terrella_cli terrella_cluster terrella_options terrella_stubs)
    add_dependencies(terrella_programs terrella-mpi)
    # Apart from the rest, so that the Debian package does not depend on MPI.
    install(TARGETS terrella-mpi COMPONENT mpi EXCLUDE_FROM_ALL)
endif()
