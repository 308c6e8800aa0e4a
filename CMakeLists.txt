cmake_minimum_required(VERSION 3.22)
project(terrella VERSION 0.1.0 DESCRIPTION "Makes planets" LANGUAGES C CXX)

option(TERRELLA_WERROR "Treat compiler warnings as errors" OFF)
option(TERRELLA_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
string(COMPARE NOTEQUAL "${PROJECT_SOURCE_DIR}" "${CMAKE_SOURCE_DIR}" is_subproject)
option(TERRELLA_LIBRARY_ONLY "Build only the library, which needs far fewer packages" ${is_subproject})
option(TERRELLA_SANITIZE "Check memory and arithmetic as it runs; with Clang, also build the fuzzers" OFF)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

include(GNUInstallDirs)
include(cmake/DelayLoad.cmake)
include(cmake/Dependencies.cmake)
include(cmake/Modules.cmake)
include(cmake/Sanitize.cmake)

# Each module may link only to those on earlier lines. These make the library, and need no GDAL or CGAL.
terrella_add_modules(SHAREABLE
    base
    sphere noise tables
    body
    terrain
    geology water climate
    painters valleys
    world pack
    opening
    library)
if(TERRELLA_LIBRARY_ONLY)
    return()
endif()

if(MPI_CXX_FOUND)
    terrella_add_modules(cluster)
endif()
terrella_add_modules(
    plane image http json
    publish
    earthworks lava fallout
    coat
    gis
    contours site
    sources
    render
    formats view settlements
    vectors mesh tiles engines portrait overlay
    export
    generate
    atlas
    serve
    cli)
include(cmake/Install.cmake)

add_subdirectory(bench)
add_subdirectory(tools)

if(TERRELLA_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
