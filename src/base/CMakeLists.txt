terrella_module(base
    SOURCES files.cpp memory.cpp parallel.cpp progress.cpp simd_target.cpp text.cpp
    PRIVATE PkgConfig::highway TBB::tbb)
