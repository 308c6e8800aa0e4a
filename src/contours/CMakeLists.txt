terrella_module(contours
    SOURCES checks.cpp constraints.cpp contour_terrain.cpp crossings.cpp facets.cpp nearest_point.cpp
            slopes.cpp surface.cpp thinning.cpp triangulation.cpp
    PUBLIC terrella_terrain
    PRIVATE CGAL::CGAL PkgConfig::highway)
