terrella_module(cli
    SOURCES commands.cpp console.cpp flags.cpp manuals.cpp program.cpp window_flags.cpp
            data_flags.cpp export_flags.cpp tiles_flags.cpp generate_flags.cpp picture_flags.cpp source_flags.cpp
            atlas_flags.cpp publish_flags.cpp serve_flags.cpp settle_flags.cpp
    PUBLIC terrella_export terrella_generate terrella_portrait terrella_render terrella_tiles terrella_view
           terrella_atlas terrella_publish terrella_serve terrella_settlements
    PRIVATE CLI11::CLI11 terrella_overlay terrella_tables terrella_world)
set_source_files_properties(flags.cpp PROPERTIES COMPILE_DEFINITIONS TERRELLA_VERSION="${PROJECT_VERSION}")

add_executable(terrella main.cpp)
target_link_libraries(terrella PRIVATE terrella_cli terrella_options)
terrella_delay_load(terrella MODULES terrella_gis LIBRARIES ${pkgcfg_lib_gdal_gdal} ${pkgcfg_lib_proj_proj})
terrella_delay_load(terrella MODULES terrella_http LIBRARIES ${pkgcfg_lib_microhttpd_microhttpd})
terrella_delay_load(terrella MODULES terrella_publish LIBRARIES ${pkgcfg_lib_curl_curl})
terrella_delay_load(terrella MODULES terrella_tiles LIBRARIES ${SQLite3_LIBRARY})
terrella_delay_load(terrella MODULES terrella_atlas terrella_gis terrella_world LIBRARIES ${pkgcfg_lib_zip_zip})
terrella_delay_load(terrella MODULES terrella_image
    LIBRARIES ${pkgcfg_lib_pango_cairo} ${pkgcfg_lib_pango_glib-2.0} ${pkgcfg_lib_pango_gobject-2.0}
              ${pkgcfg_lib_pango_pango-1.0} ${pkgcfg_lib_pango_pangocairo-1.0})

add_custom_target(terrella_programs DEPENDS terrella)
if(TARGET terrella_cluster)
    add_executable(terrella-mpi mpi_main.cpp)
    target_link_libraries(terrella-mpi PRIVATE terrella_cli terrella_cluster terrella_options)
    add_dependencies(terrella_programs terrella-mpi)
    # Apart from the rest, so that the Debian package does not depend on MPI.
    install(TARGETS terrella-mpi COMPONENT mpi EXCLUDE_FROM_ALL)
endif()
