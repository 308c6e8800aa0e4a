# What the build needs, from conda-forge, for systems without apt. The tests need more: see packages.txt.
name: terrella
channels:
  - conda-forge
dependencies:
  - c-compiler
  - cxx-compiler
  - ccache
  - cmake
  - ninja
  - pkg-config
  - cgal-cpp
  - cli11
  - cmark-gfm
  - expat
  - fmt
  - glib
  - isa-l
  - libcurl
  - libgdal-core
  - libhwy
  - libiconv
  - libmd
  - libmicrohttpd
  - libutf8proc
  - libzip
  - nlohmann_json
  - openexr
  - pango
  - proj
  - sqlite
  - tbb-devel
  - tomlplusplus
  - xxhash
  - zlib
