terrella_module(image
    SOURCES canvas.cpp color.cpp png.cpp png_filter.cpp srgb.cpp
    PUBLIC terrella_base
    PRIVATE PkgConfig::highway PkgConfig::isal PkgConfig::pango ZLIB::ZLIB)
