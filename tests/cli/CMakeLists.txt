# These run the program as it is typed, and read its files with NumPy and GDAL.
set(TERRELLA_PYTHON /usr/bin/python3 CACHE FILEPATH "A Python that has NumPy and GDAL")

file(GLOB scripts CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} test_*.py)
foreach(script ${scripts})
    string(REGEX REPLACE "^test_(.*)\\.py$" "\\1" name ${script})
    add_test(NAME cli.${name}
        COMMAND ${TERRELLA_PYTHON} -B -m unittest -v test_${name}
        WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
    set_tests_properties(cli.${name} PROPERTIES ENVIRONMENT TERRELLA_PROGRAM=$<TARGET_FILE:terrella> TIMEOUT 600)
endforeach()
set_tests_properties(cli.conformance cli.earth cli.etna cli.site_real PROPERTIES SKIP_REGULAR_EXPRESSION "set TERRELLA_SHARED")
