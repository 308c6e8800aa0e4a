# What `cmake --install` and the Debian package hold besides the library, which installs itself.
set(share ${CMAKE_INSTALL_BINDIR}/../share)
cmake_path(NORMAL_PATH share)
set(made ${PROJECT_BINARY_DIR}/share)

install(TARGETS terrella COMPONENT program)
# Where web/ builds the atlas's pages, if it has, and where the installed program looks for them.
install(DIRECTORY build/share/terrella/atlas DESTINATION ${share}/terrella COMPONENT program OPTIONAL)
# The other recipe stands on data that is not in the repository.
install(DIRECTORY examples DESTINATION ${share}/terrella COMPONENT program PATTERN "maungawhau*" EXCLUDE)
install(FILES README.md DESTINATION ${share}/doc/terrella COMPONENT program)
install(FILES LICENSE DESTINATION ${share}/doc/terrella RENAME copyright COMPONENT program)
install(DIRECTORY docs DESTINATION ${share}/doc/terrella COMPONENT program REGEX "[.](py|sh)$" EXCLUDE)

# terrella_install_printed(FILE FLAG...) installs, as share/FILE, what the program prints for these flags.
function(terrella_install_printed file)
    cmake_path(GET file PARENT_PATH folder)
    install(CODE "
        file(MAKE_DIRECTORY \"${made}/${folder}\")
        execute_process(COMMAND \"$<TARGET_FILE:terrella>\" ${ARGN} OUTPUT_FILE \"${made}/${file}\"
            COMMAND_ERROR_IS_FATAL ANY)" COMPONENT program)
    install(FILES ${made}/${file} DESTINATION ${share}/${folder} COMPONENT program)
endfunction()
terrella_install_printed(man/man1/terrella.1 --manual)
terrella_install_printed(bash-completion/completions/terrella --completions=bash)
terrella_install_printed(zsh/vendor-completions/_terrella --completions=zsh)
terrella_install_printed(fish/vendor_completions.d/terrella.fish --completions=fish)

# QGIS installs a plugin from a zip of its folder.
file(GLOB plugin CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}/qgis qgis/terrella_export/*.py qgis/terrella_export/*.txt)
list(TRANSFORM plugin PREPEND ${PROJECT_SOURCE_DIR}/qgis/ OUTPUT_VARIABLE plugin_sources)
set(plugin_zip ${made}/terrella/terrella_export.zip)
add_custom_command(OUTPUT ${plugin_zip}
    COMMAND ${CMAKE_COMMAND} -E tar cf ${plugin_zip} --format=zip ${plugin}
    DEPENDS ${plugin_sources} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}/qgis)
add_custom_target(terrella_plugin DEPENDS ${plugin_zip})
add_dependencies(terrella terrella_plugin)
install(FILES ${plugin_zip} DESTINATION ${share}/terrella COMPONENT program)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "Terrella's maintainers")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "makes planets: maps, globes, terrain and height packs")
set(CPACK_PACKAGE_DESCRIPTION "Terrella simulates the bodies of a wiki's table or a spreadsheet, or reads
contours and real elevation. This package holds the program, its atlas, its
library for C and C++, examples and the QGIS plugin.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION graphics)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS fonts-noto-core)
# dpkg-shlibdeps cannot see the libraries that are loaded when they are first called.
get_property(delayed GLOBAL PROPERTY terrella_delayed_libraries)
foreach(library ${delayed})
    file(REAL_PATH ${library} file)
    # dpkg knows some under /lib, which is now a link to /usr/lib.
    string(REGEX REPLACE "^/usr" "" unmerged ${file})
    execute_process(COMMAND dpkg-query --search ${file} ${unmerged} OUTPUT_VARIABLE owner ERROR_QUIET)
    if(owner MATCHES "^([^ ]+): ")
        execute_process(COMMAND dpkg-query --show "--showformat=\${Package} (>= \${Version})" ${CMAKE_MATCH_1}
            OUTPUT_VARIABLE needed)
        string(REGEX REPLACE "-[^- ]*\\)$" ")" needed "${needed}")
        list(APPEND CPACK_DEBIAN_PACKAGE_DEPENDS "${needed}")
    endif()
endforeach()
list(REMOVE_DUPLICATES CPACK_DEBIAN_PACKAGE_DEPENDS)
list(JOIN CPACK_DEBIAN_PACKAGE_DEPENDS ", " CPACK_DEBIAN_PACKAGE_DEPENDS)
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS fonts-noto-cjk)
set(CPACK_DEBIAN_PACKAGE_SUGGESTS qgis)
if(PROJECT_IS_TOP_LEVEL)
    include(CPack)
endif()
