# terrella_delay_load(name MODULES module... LIBRARIES library...)
#
# Makes the target `name`, which gives a program a stub for each function that the modules take from these shared
# libraries: see base/delay_load.h. The libraries stay on the link line, so one that is needed for more than functions
# is simply loaded at the start.
function(terrella_delay_load name)
    if(NOT CMAKE_SYSTEM_NAME STREQUAL "Linux" OR NOT CMAKE_SYSTEM_PROCESSOR STREQUAL "x86_64" OR TERRELLA_SANITIZE)
        add_library(${name} INTERFACE)
        return()
    endif()
    cmake_parse_arguments(arg "" "" "MODULES;LIBRARIES" ${ARGN})
    list(TRANSFORM arg_MODULES REPLACE ".+" "$<TARGET_FILE:\\0>" OUTPUT_VARIABLE archives)
    list(FILTER arg_LIBRARIES INCLUDE REGEX "\\.so[.0-9a-z]*$")
    # pkg-config may list parts of the C library too.
    list(FILTER arg_LIBRARIES EXCLUDE REGEX "/lib(c|dl|m|pthread|rt)\\.so")
    list(REMOVE_DUPLICATES arg_LIBRARIES)
    set(stubs ${CMAKE_CURRENT_BINARY_DIR}/${name}.cpp)
    add_custom_command(OUTPUT ${stubs}
        COMMAND ${CMAKE_COMMAND} -Dnm=${CMAKE_NM} -Dobjdump=${CMAKE_OBJDUMP} "-Darchives=${archives}"
                "-Dlibraries=${arg_LIBRARIES}" -Dstubs=${stubs} -P ${CMAKE_CURRENT_FUNCTION_LIST_FILE}
        DEPENDS ${arg_MODULES} ${arg_LIBRARIES} ${CMAKE_CURRENT_FUNCTION_LIST_FILE} VERBATIM)
    add_library(${name} OBJECT ${stubs})
    target_link_libraries(${name} PUBLIC terrella_base)
    target_link_options(${name} INTERFACE LINKER:--as-needed)
    set_property(GLOBAL APPEND PROPERTY terrella_delayed_libraries ${arg_LIBRARIES})
endfunction()

# The libraries that `library` needs, and lastly itself.
function(names_to_load library result)
    execute_process(COMMAND ${objdump} -p ${library} OUTPUT_VARIABLE headers COMMAND_ERROR_IS_FATAL ANY)
    string(REGEX MATCH "SONAME +[^\n]+" own "${headers}")
    # One with a search path of its own may mean other copies than the program would find.
    if(own AND NOT headers MATCHES " (RPATH|RUNPATH) ")
        string(REGEX MATCHALL "NEEDED +[^\n]+" names "${headers}")
    endif()
    list(APPEND names ${own})
    list(TRANSFORM names REPLACE "^[A-Z]+ +" "")
    list(JOIN names " " ${result})
    set(${result} "${${result}}" PARENT_SCOPE)
endfunction()

if(CMAKE_SCRIPT_MODE_FILE)
    execute_process(COMMAND ${nm} -P -u ${archives} OUTPUT_VARIABLE wanted ERROR_QUIET COMMAND_ERROR_IS_FATAL ANY)
    string(REGEX MATCHALL "[A-Za-z0-9_]+ U" wanted "${wanted}")
    list(REMOVE_DUPLICATES wanted)
    list(TRANSFORM wanted REPLACE " U$" "")
    set(text "#include \"base/delay_load.h\"\n")
    foreach(library ${libraries})
        names_to_load(${library} to_load)
        if(NOT to_load)
            continue()
        endif()
        cmake_path(GET library STEM stem)
        string(MAKE_C_IDENTIFIER terrella_${stem} label)
        string(APPEND text "TERRELLA_DELAYED_LIBRARY(\"${label}\", \"${to_load}\");\n")

        execute_process(COMMAND ${nm} -P -D --defined-only ${library} OUTPUT_VARIABLE offered COMMAND_ERROR_IS_FATAL ANY)
        string(REGEX REPLACE "@[^ ]*" "" offered "${offered}")
        string(REGEX MATCHALL "[A-Za-z0-9_]+ T " offered "${offered}")
        foreach(entry ${offered})
            set("${label} ${entry}" ON)
        endforeach()
        foreach(symbol ${wanted})
            if(DEFINED "${label} ${symbol} T ")
                string(APPEND text "TERRELLA_DELAY(\"${label}\", \"${symbol}\");\n")
                list(REMOVE_ITEM wanted ${symbol})
            endif()
        endforeach()
    endforeach()
    # It is left alone unless it changes, so that not every program is linked again.
    file(CONFIGURE OUTPUT ${stubs} CONTENT "${text}" @ONLY)
endif()
