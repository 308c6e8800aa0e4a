// GDAL, Pango and their kin bring over a hundred libraries, and binding those takes a tenth of a second
// before any work starts. So the program calls them through stubs, which load a library when it is first
// called. cmake/DelayLoad.cmake lists the functions.
#pragma once

/// A stub's record holds the function's address once that is known, and then the names of its library and of
/// itself.
#define TERRELLA_DELAY(library, function)                            \
    asm(".pushsection .data\n.balign 8\n"                            \
        "1: .quad 0\n.asciz \"" library "\", \"" function            \
        "\"\n.popsection\n"                                          \
        ".pushsection .text\n.globl " function "\n.hidden " function \
        "\n"                                                         \
        ".type " function ", @function\n" function                   \
        ":\n"                                                        \
        "endbr64\nleaq 1b(%rip), %r11\njmp terrella_call_delayed\n.popsection")
