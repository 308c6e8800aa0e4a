add_library(terrella_options INTERFACE)
target_compile_options(terrella_options INTERFACE
    -Wall -Wextra -Wconversion $<$<BOOL:${TERRELLA_WERROR}>:-Werror>
    # A fused multiply-add rounds differently, and not every processor has one.
    -ffp-contract=off
    -fno-math-errno)
# The kernels wrap vectors in structs, which scalable vectors do not allow.
target_compile_definitions(terrella_options INTERFACE
    "HWY_DISABLED_TARGETS=(HWY_SSSE3|HWY_AVX3_DL|HWY_SVE|HWY_SVE2|HWY_SVE_256|HWY_SVE2_128|HWY_RVV)")

# terrella_module(name SOURCES file... [PUBLIC target...] [PRIVATE target...])
#
# A module's include path holds a link to its own folder and nothing else, so including a header
# of a module it does not link fails to compile.
function(terrella_module name)
    cmake_parse_arguments(arg "" "" "SOURCES;PUBLIC;PRIVATE" ${ARGN})
    set(include_dir ${PROJECT_BINARY_DIR}/modules/${name})
    file(MAKE_DIRECTORY ${include_dir})
    file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR} ${include_dir}/${name} SYMBOLIC)

    add_library(terrella_${name} STATIC ${arg_SOURCES})
    target_include_directories(terrella_${name} PUBLIC ${include_dir})
    target_link_libraries(terrella_${name} PUBLIC ${arg_PUBLIC} PRIVATE terrella_options fmt::fmt ${arg_PRIVATE})
endfunction()
