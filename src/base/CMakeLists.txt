terrella_module(base
    SOURCES atomic_file.cpp crew.cpp delay_load.cpp digest.cpp encoding.cpp files.cpp folder.cpp guarded_write.cpp
            interrupt.cpp mapped_file.cpp memory.cpp memory_limit.cpp open_file.cpp parallel.cpp program_path.cpp
            progress.cpp secrets.cpp simd_target.cpp sockets.cpp stop_request.cpp text.cpp thread_team.cpp unicode.cpp
            url.cpp
    PRIVATE Iconv::Iconv PkgConfig::highway PkgConfig::utf8proc PkgConfig::xxhash TBB::tbb ${CMAKE_DL_LIBS})
