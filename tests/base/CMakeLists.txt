terrella_test(base SOURCES files_test.cpp memory_test.cpp parallel_test.cpp simd_test.cpp text_test.cpp
    LINK terrella_base PkgConfig::highway)
target_include_directories(test_base PRIVATE .)
