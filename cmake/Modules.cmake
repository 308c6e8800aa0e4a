add_library(terrella_options INTERFACE)
target_compile_options(terrella_options INTERFACE
    -Wall -Wextra -Wconversion $<$<BOOL:${TERRELLA_WERROR}>:-Werror>
    # A fused multiply-add rounds differently, and not every processor has one.
    -ffp-contract=off
    # Neither changes a result, and both let more loops be vectorized.
    -fno-math-errno -fno-trapping-math)
# The kernels wrap vectors in structs, which scalable vectors do not allow.
target_compile_definitions(terrella_options INTERFACE
    "HWY_DISABLED_TARGETS=(HWY_SSSE3|HWY_AVX3_DL|HWY_SVE|HWY_SVE2|HWY_SVE_256|HWY_SVE2_128|HWY_RVV)")

# A module's include path holds a link to its own folder and nothing else, so including a header
# of a module it does not link fails to compile.
function(terrella_show_headers target scope module)
    set(include_dir ${PROJECT_BINARY_DIR}/modules/${module})
    file(MAKE_DIRECTORY ${include_dir})
    file(CREATE_LINK ${PROJECT_SOURCE_DIR}/src/${module} ${include_dir}/${module} SYMBOLIC)
    target_include_directories(${target} ${scope} ${include_dir})
endfunction()

# terrella_module(name SOURCES file... [PUBLIC target...] [PRIVATE target...])
function(terrella_module name)
    cmake_parse_arguments(arg "" "" "SOURCES;PUBLIC;PRIVATE" ${ARGN})
    add_library(terrella_${name} STATIC ${arg_SOURCES})
    terrella_show_headers(terrella_${name} PUBLIC ${name})
    set_property(GLOBAL APPEND PROPERTY terrella_modules terrella_${name})
    terrella_spare_kernels(${arg_SOURCES})
    target_link_libraries(terrella_${name} PUBLIC ${arg_PUBLIC} PRIVATE terrella_options fmt::fmt ${arg_PRIVATE})
endfunction()

# terrella_add_modules([SHAREABLE] name...)
#
# Shareable modules can go into a shared library, which shows none of their symbols.
function(terrella_add_modules)
    cmake_parse_arguments(arg "SHAREABLE" "" "" ${ARGN})
    if(arg_SHAREABLE)
        set(CMAKE_POSITION_INDEPENDENT_CODE ON)
        set(CMAKE_CXX_VISIBILITY_PRESET hidden)
        set(CMAKE_VISIBILITY_INLINES_HIDDEN ON)
    endif()
    foreach(module ${arg_UNPARSED_ARGUMENTS})
        add_subdirectory(src/${module})
    endforeach()
endfunction()

# The headers of `image`, for tables of colours, without its code and the libraries that it needs.
add_library(terrella_color INTERFACE)
terrella_show_headers(terrella_color INTERFACE image)
