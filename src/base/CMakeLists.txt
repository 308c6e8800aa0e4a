terrella_module(base
    SOURCES atomic_file.cpp files.cpp mapped_file.cpp memory.cpp parallel.cpp progress.cpp secrets.cpp
            simd_target.cpp text.cpp
    PRIVATE PkgConfig::highway TBB::tbb)
