// GDAL, Pango and their kin bring over a hundred libraries, and binding those takes a tenth of a second
// before any work starts. So the program calls them through stubs, which load a library when it is first
// called. Small libraries are treated alike, since each one that is loaded at the start is searched for every
// symbol of those that follow. cmake/DelayLoad.cmake lists the functions.
#pragma once

/// `names` are those of the libraries to load, with spaces between. The last has the functions.
#define TERRELLA_DELAYED_LIBRARY(library, names)                                                      \
    asm(".pushsection .rodata\n.globl " library "\n.hidden " library "\n" library ": .asciz \"" names \
        "\"\n.popsection")

/// A stub's record holds the function's address once that is known, its library, and its name.
#define TERRELLA_DELAY(library, function)                            \
    asm(".pushsection .data\n.balign 8\n"                            \
        "1: .quad 0, " library "\n.asciz \"" function                \
        "\"\n.popsection\n"                                          \
        ".pushsection .text\n.globl " function "\n.hidden " function \
        "\n"                                                         \
        ".type " function ", @function\n" function                   \
        ":\n"                                                        \
        "endbr64\nleaq 1b(%rip), %r11\njmp terrella_call_delayed\n.popsection")
