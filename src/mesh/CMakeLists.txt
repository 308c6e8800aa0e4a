terrella_module(mesh
    SOURCES glb.cpp mesh_export.cpp model_grid.cpp normal_map.cpp terrain_mesh.cpp
    PUBLIC terrella_formats
    PRIVATE nlohmann_json::nlohmann_json terrella_climate terrella_site)
