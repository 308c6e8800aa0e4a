terrella_module(serve
    SOURCES pack_route.cpp pack_shelf.cpp serve.cpp served_pack.cpp tree_route.cpp
    PUBLIC terrella_atlas terrella_publish)
