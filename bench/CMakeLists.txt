add_executable(terrella-bench-ground ground.cpp)
target_link_libraries(terrella-bench-ground PRIVATE terrella_options terrella_world)
