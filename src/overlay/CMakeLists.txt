terrella_module(overlay
    SOURCES line_names.cpp line_plates.cpp name.cpp overlay.cpp page.cpp page_space.cpp place_setter.cpp
            plane_tracks.cpp symbol_key.cpp symbols.cpp
    PUBLIC terrella_climate terrella_render terrella_settlements)
