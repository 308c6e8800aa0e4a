# terrella_delay_load(program MODULES module... LIBRARIES library...)
#
# Gives `program` a stub for each function that the modules take from these shared libraries: see base/delay_load.h.
# The libraries stay on the link line, so one that is needed for more than functions is simply loaded at the start.
function(terrella_delay_load program)
    if(NOT CMAKE_SYSTEM_NAME STREQUAL "Linux" OR NOT CMAKE_SYSTEM_PROCESSOR STREQUAL "x86_64" OR TERRELLA_SANITIZE)
        return()
    endif()
    cmake_parse_arguments(arg "" "" "MODULES;LIBRARIES" ${ARGN})
    list(TRANSFORM arg_MODULES REPLACE ".+" "$<TARGET_FILE:\\0>" OUTPUT_VARIABLE archives)
    foreach(library ${arg_LIBRARIES})
        cmake_path(GET library STEM name)
        set(stubs ${CMAKE_CURRENT_BINARY_DIR}/delayed_${name}.cpp)
        add_custom_command(OUTPUT ${stubs}
            COMMAND ${CMAKE_COMMAND} -Dnm=${CMAKE_NM} -Dobjdump=${CMAKE_OBJDUMP} "-Darchives=${archives}"
                    -Dlibrary=${library} -Dstubs=${stubs} -P ${CMAKE_CURRENT_FUNCTION_LIST_FILE}
            DEPENDS ${arg_MODULES} ${library} ${CMAKE_CURRENT_FUNCTION_LIST_FILE} VERBATIM)
        target_sources(${program} PRIVATE ${stubs})
        set_property(GLOBAL APPEND PROPERTY terrella_delayed_libraries ${library})
    endforeach()
    target_link_options(${program} PRIVATE LINKER:--as-needed)
endfunction()

if(CMAKE_SCRIPT_MODE_FILE)
    execute_process(COMMAND ${objdump} -p ${library} OUTPUT_VARIABLE headers COMMAND_ERROR_IS_FATAL ANY)
    execute_process(COMMAND ${nm} -P -D --defined-only ${library} OUTPUT_VARIABLE offered COMMAND_ERROR_IS_FATAL ANY)
    execute_process(COMMAND ${nm} -P -u ${archives} OUTPUT_VARIABLE wanted ERROR_QUIET COMMAND_ERROR_IS_FATAL ANY)
    string(REGEX MATCH "SONAME +([^\n]+)" line "${headers}")
    set(soname ${CMAKE_MATCH_1})
    string(REGEX REPLACE "@[^ ]*" "" offered "\n${offered}")
    string(REGEX MATCHALL "[A-Za-z0-9_]+ U" wanted "${wanted}")
    list(REMOVE_DUPLICATES wanted)
    list(TRANSFORM wanted REPLACE " U$" "")

    set(text "#include \"base/delay_load.h\"\n")
    foreach(symbol ${wanted})
        string(FIND "${offered}" "\n${symbol} T " found)
        if(soname AND found GREATER_EQUAL 0)
            string(APPEND text "TERRELLA_DELAY(\"${soname}\", \"${symbol}\");\n")
        endif()
    endforeach()
    file(WRITE ${stubs} "${text}")
endif()
