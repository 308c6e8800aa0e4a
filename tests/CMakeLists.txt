find_package(GTest CONFIG REQUIRED)
include(GoogleTest)

add_subdirectory(support)

# terrella_test(name SOURCES file... [LINK target...] [TOGETHER suite...])
#
# Makes the program test_<name>. Each of its cases is a ctest test called <name>.<Suite>.<Case>, but for
# those of a suite that runs together, to share what it has made or to spare many starts.
function(terrella_test name)
    cmake_parse_arguments(arg "" "" "SOURCES;LINK;TOGETHER" ${ARGN})
    add_executable(test_${name} ${arg_SOURCES})
    target_link_libraries(test_${name} PRIVATE ${arg_LINK} terrella_stubs terrella_test_support)
    set_target_properties(test_${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
    list(JOIN arg_TOGETHER ".*:" together)
    gtest_discover_tests(test_${name}
        TEST_PREFIX ${name}. TEST_FILTER -${together}.* NO_PRETTY_VALUES DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60
        PROPERTIES TIMEOUT 600)
    foreach(suite ${arg_TOGETHER})
        add_test(NAME ${name}.${suite} COMMAND test_${name} --gtest_filter=${suite}.*)
        set_tests_properties(${name}.${suite} PROPERTIES FAIL_REGULAR_EXPRESSION "Running 0 tests" TIMEOUT 600)
    endforeach()
endfunction()

file(GLOB lists CONFIGURE_DEPENDS */CMakeLists.txt)
list(REMOVE_ITEM lists ${CMAKE_CURRENT_SOURCE_DIR}/support/CMakeLists.txt)
foreach(list ${lists})
    cmake_path(GET list PARENT_PATH folder)
    add_subdirectory(${folder})
endforeach()
