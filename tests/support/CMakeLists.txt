add_library(terrella_test_support STATIC support.cpp)
target_include_directories(terrella_test_support PUBLIC ${PROJECT_SOURCE_DIR}/tests)
target_compile_definitions(terrella_test_support PRIVATE TERRELLA_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
# Tests spend their time in the modules, and compile much sooner with less optimisation.
target_compile_options(terrella_test_support PUBLIC -O1)
target_link_libraries(terrella_test_support PUBLIC terrella_base terrella_options fmt::fmt GTest::gmock_main)
