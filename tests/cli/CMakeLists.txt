# These run the program as it is typed, and read its files with NumPy and GDAL.
set(TERRELLA_PYTHON /usr/bin/python3 CACHE FILEPATH "A Python that has NumPy and GDAL")

# The test is named for all its modules, as "cli.cube,cli.mesh", so that `-R cli.mesh` finds it.
function(terrella_cli_test)
    list(TRANSFORM ARGN PREPEND test_ OUTPUT_VARIABLE modules)
    list(JOIN ARGN ",cli." name)
    add_test(NAME cli.${name}
        COMMAND ${TERRELLA_PYTHON} -B -m unittest -v ${modules}
        WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
    # They are the longest, and a cost starts them first even before ctest has timed them.
    set_tests_properties(cli.${name} PROPERTIES
        ENVIRONMENT TERRELLA_PROGRAM=$<TARGET_FILE:terrella> TIMEOUT 600 COST 100)
endfunction()

file(GLOB names CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} test_*.py)
list(TRANSFORM names REPLACE "^test_(.*)\\.py$" "\\1")

set(need_shared conformance earth etna real_tree site_real)
set(slow cluster site site_pictures)
foreach(name ${need_shared} ${slow})
    terrella_cli_test(${name})
    list(REMOVE_ITEM names ${name})
endforeach()
list(TRANSFORM need_shared PREPEND cli.)
set_tests_properties(${need_shared} PROPERTIES SKIP_REGULAR_EXPRESSION "set TERRELLA_SHARED")

# Python takes a third of a second to load NumPy and GDAL, so the rest run five to a process.
while(names)
    list(SUBLIST names 0 5 group)
    list(REMOVE_ITEM names ${group})
    terrella_cli_test(${group})
endwhile()
