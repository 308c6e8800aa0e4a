add_library(terrella_fuzz_targets STATIC targets.cpp)
target_link_libraries(terrella_fuzz_targets
    PUBLIC terrella_base
    PRIVATE fmt::fmt PkgConfig::zip terrella_opening terrella_options terrella_site terrella_tables terrella_world)

terrella_test(fuzz SOURCES mutation_test.cpp LINK terrella_fuzz_targets)

# Any compiler can check its source, but only Clang has libFuzzer to link it with.
add_library(terrella_fuzzer_entry OBJECT fuzzer.cpp)
target_link_libraries(terrella_fuzzer_entry PUBLIC terrella_fuzz_targets PRIVATE terrella_options)
if(TERRELLA_SANITIZE AND CMAKE_CXX_COMPILER_ID MATCHES "Clang")
    add_executable(terrella_fuzzer)
    target_link_libraries(terrella_fuzzer PRIVATE terrella_fuzzer_entry)
    target_link_options(terrella_fuzzer PRIVATE -fsanitize=fuzzer)
    # Only the readers report their coverage, which would slow the numerical loops many times over.
    foreach(module body pack tables)
        target_compile_options(terrella_${module} PRIVATE -fsanitize=fuzzer-no-link)
    endforeach()
    file(GLOB readers ${PROJECT_SOURCE_DIR}/src/site/*_table.cpp)
    set_source_files_properties(${readers} ${PROJECT_SOURCE_DIR}/src/site/recipe.cpp
        ${PROJECT_SOURCE_DIR}/src/site/ground_base.cpp ${PROJECT_SOURCE_DIR}/src/site/toml_file.cpp
        ${PROJECT_SOURCE_DIR}/src/world/npz.cpp
        ${PROJECT_SOURCE_DIR}/src/world/world_file.cpp ${PROJECT_SOURCE_DIR}/src/base/encoding.cpp
        TARGET_DIRECTORY terrella_site terrella_world terrella_base
        PROPERTIES COMPILE_OPTIONS -fsanitize=fuzzer-no-link)
endif()
