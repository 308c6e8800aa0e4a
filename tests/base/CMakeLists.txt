terrella_test(base SOURCES files_test.cpp memory_test.cpp parallel_test.cpp simd_test.cpp text_test.cpp
    LINK terrella_base PkgConfig::highway)
target_include_directories(test_base PRIVATE .)
set_source_files_properties(memory_test.cpp PROPERTIES COMPILE_DEFINITIONS $<$<BOOL:${TERRELLA_SANITIZE}>:TERRELLA_SANITIZE>)
