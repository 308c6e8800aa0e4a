# For cli.publish_kills.
add_library(tripwire MODULE tripwire.cpp)
target_link_libraries(tripwire PRIVATE terrella_options ${CMAKE_DL_LIBS})
set_target_properties(tripwire PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
