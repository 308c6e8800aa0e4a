terrella_test(library SOURCES library_test.cpp LINK terrella::terrella)

# Built here too, so that it is held to the project's warnings and lint.
add_executable(example_profile ${PROJECT_SOURCE_DIR}/examples/library/profile.cpp)
target_link_libraries(example_profile PRIVATE terrella::terrella terrella_options)
set_target_properties(example_profile PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)

set(environment
    PYTHONPATH=${PROJECT_SOURCE_DIR}/tests/cli TERRELLA_PROGRAM=$<TARGET_FILE:terrella>
    TERRELLA_LIBRARY=$<TARGET_FILE:terrella_library> TERRELLA_BUILD=${PROJECT_BINARY_DIR})
foreach(name installed values)
    add_test(NAME library.${name}
        COMMAND ${TERRELLA_PYTHON} -B -m unittest -v test_${name}
        WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
    set_tests_properties(library.${name} PROPERTIES ENVIRONMENT "${environment}" TIMEOUT 600)
endforeach()
if(TERRELLA_SANITIZE)
    # A sanitized library loads only into a sanitized program, which Python and the examples are not.
    set_tests_properties(library.installed library.values PROPERTIES DISABLED ON)
endif()
