if(TERRELLA_SANITIZE)
    set(sanitizers -fsanitize=address,undefined -fno-sanitize-recover=all)
    add_compile_options(${sanitizers} -fno-omit-frame-pointer -g1)
    add_link_options(${sanitizers})
endif()

# Checks on pointers force every vector of a kernel into memory, and one file then takes minutes to compile.
# AddressSanitizer still sees all that they read and write.
function(terrella_spare_kernels)
    if(NOT TERRELLA_SANITIZE)
        return()
    endif()
    foreach(source ${ARGN})
        file(STRINGS ${source} is_kernel REGEX "hwy/foreach_target.h")
        if(is_kernel)
            set_property(SOURCE ${source} APPEND PROPERTY COMPILE_OPTIONS
                -fno-sanitize=null,alignment,object-size,pointer-overflow,vptr)
        endif()
    endforeach()
endfunction()
