terrella_test(overlay SOURCES overlay_test.cpp LINK terrella_overlay)
