// Angles are counted here in whole parts of a degree, so that a turn of the planet can be added exactly
// and what is found valid stays valid when it is written.
#include "gis/polygons.h"

#include <ogr_geometry.h>

#include <array>
#include <memory>

#include "base/error.h"
#include "base/numbers.h"

namespace terrella {
namespace {

using Geometry = std::unique_ptr<OGRGeometry>;

Geometry owned(OGRGeometry* result) {
    if (result == nullptr)
        throw Error(std::string("GDAL could not cut a lake's outline: ") + CPLGetLastErrorMsg());
    return Geometry(result);
}

std::unique_ptr<OGRPolygon> polygon_through(std::span<const Spot> spots) {
    OGRLinearRing ring;
    for (const Spot spot : spots) ring.addPoint(spot.x, spot.y);
    ring.closeRings();
    auto polygon = std::make_unique<OGRPolygon>();
    polygon->addRing(&ring);
    return polygon;
}

Geometry box(double left, double bottom, double right, double top) {
    return polygon_through(std::array<Spot, 4>{{{left, bottom}, {right, bottom}, {right, top}, {left, top}}});
}

/// Cutting and mending may also leave lines and points, which are dropped.
void gather_polygons(const OGRGeometry& geometry, OGRMultiPolygon& all) {
    const OGRwkbGeometryType type = wkbFlatten(geometry.getGeometryType());
    if (type == wkbPolygon && geometry.IsEmpty() == 0) all.addGeometry(&geometry);
    if (type != wkbMultiPolygon && type != wkbGeometryCollection) return;
    for (const OGRGeometry* part : *geometry.toGeometryCollection()) gather_polygons(*part, all);
}

std::unique_ptr<OGRMultiPolygon> areas_of(const OGRGeometry& geometry) {
    auto all = std::make_unique<OGRMultiPolygon>();
    gather_polygons(geometry, *all);
    return all;
}

std::unique_ptr<OGRMultiPolygon> mended(const OGRGeometry& geometry) {
    return geometry.IsValid() != 0 ? areas_of(geometry) : areas_of(*owned(geometry.MakeValid()));
}

std::unique_ptr<OGRMultiPolygon> clipped(const OGRGeometry& geometry, const OGRGeometry& bounds) {
    OGREnvelope inner;
    OGREnvelope outer;
    geometry.getEnvelope(&inner);
    bounds.getEnvelope(&outer);
    return outer.Contains(inner) != 0 ? areas_of(geometry) : areas_of(*owned(geometry.Intersection(&bounds)));
}

Geometry filled(std::span<const std::vector<Spot>> rings) {
    std::vector<OGRGeometry*> polygons;
    for (const std::vector<Spot>& ring : rings) polygons.push_back(polygon_through(ring).release());
    int is_valid = 0;
    std::array<const char*, 2> options{"METHOD=DEFAULT", nullptr};
    return owned(OGRGeometryFactory::organizePolygons(polygons.data(), to_int(polygons.size()), &is_valid,
                                                      options.data()));
}

/// Anticlockwise, with longitudes that run on past ±180° rather than jump.
std::vector<Spot> unwrapped(const OGRLinearRing& ring, const Frame& frame, double parts) {
    std::vector<LatLon> corners;
    for (const OGRPoint& point : ring) corners.push_back(frame.place_at({point.getX(), point.getY()}));
    // A raster's rows count downwards.
    if (ring.isClockwise() == 0) std::ranges::reverse(corners);
    std::vector<Spot> spots;
    const auto add = [&](LatLon place) {
        Spot spot{std::round(place.lon_deg * parts), std::round(place.lat_deg * parts)};
        if (!spots.empty()) spot.x += 360 * parts * std::round((spots.back().x - spot.x) / (360 * parts));
        if (spots.empty() || spot != spots.back()) spots.push_back(spot);
    };
    add(corners[0]);
    for (std::size_t i = 1; i < corners.size(); ++i) {
        if (frame.window()) {
            for (const auto& [share, place] : places_between(corners[i - 1], corners[i])) add(place);
        }
        add(corners[i]);
    }
    return spots;
}

/// A ring that goes round a pole is opened where it comes nearest, and closed through the pole itself.
void close_through_pole(std::vector<Spot>& spots, double parts) {
    const double turn = spots.back().x - spots.front().x;
    const double pole = std::copysign(90 * parts, turn);
    spots.pop_back();
    const auto nearest =
        std::ranges::min_element(spots, {}, [&](Spot spot) { return std::abs(spot.y - pole); });
    std::for_each(spots.begin(), nearest, [&](Spot& spot) { spot.x += turn; });
    std::rotate(spots.begin(), nearest, spots.end());
    const Spot first = spots.front();
    spots.insert(spots.end(), {{first.x + turn, first.y}, {first.x + turn, pole}, {first.x, pole}});
}

/// What a ring of the frame encloses, between longitudes -180° and 180°.
Geometry region_of(const OGRLinearRing& ring, const Frame& frame, double parts) {
    std::vector<Spot> spots = unwrapped(ring, frame, parts);
    Geometry region = std::make_unique<OGRMultiPolygon>();
    if (spots.size() < 4) return region;
    const bool holds_one_pole = spots.back().x != spots.front().x;
    if (holds_one_pole) close_through_pole(spots, parts);

    const double turn = 360 * parts;
    const Geometry planet = box(-turn / 2, -turn / 4, turn / 2, turn / 4);
    const auto [west, east] = std::ranges::minmax(spots, {}, &Spot::x);
    for (int turns = to_int(std::floor(west.x / turn + 0.5)); (turns - 0.5) * turn < east.x; ++turns) {
        std::vector<Spot> moved = spots;
        for (Spot& spot : moved) spot.x -= turns * turn;
        Geometry piece = clipped(*mended(*polygon_through(moved)), *planet);
        region = region->IsEmpty() != 0 ? std::move(piece) : owned(region->Union(piece.get()));
    }
    // A ring round both poles is inside out on the map.
    const bool may_hold_both = !holds_one_pole && frame.window() &&
                               ring.get_Length() * frame.spacing_m() > pi * frame.window()->radius_m();
    if (may_hold_both && polygon_through(spots)->getExteriorRing()->isClockwise() != 0)
        return owned(planet->Difference(region.get()));
    return region;
}

Geometry region_of(const OGRPolygon& polygon, const Frame& frame, double parts) {
    Geometry region = region_of(*polygon.getExteriorRing(), frame, parts);
    OGRMultiPolygon holes;
    for (int hole = 0; hole < polygon.getNumInteriorRings(); ++hole) {
        gather_polygons(*region_of(*polygon.getInteriorRing(hole), frame, parts), holes);
    }
    return holes.IsEmpty() != 0 ? std::move(region) : owned(region->Difference(mended(holes).get()));
}

void round_corners(OGRMultiPolygon& polygons) {
    for (OGRPolygon* polygon : polygons) {
        for (OGRLinearRing* ring : *polygon) {
            for (int i = 0; i < ring->getNumPoints(); ++i)
                ring->setPoint(i, std::round(ring->getX(i)), std::round(ring->getY(i)));
        }
    }
}

void halve(LatLon from, LatLon to, double first, double last,
           std::vector<std::pair<double, LatLon>>& places) {
    if (std::abs(std::remainder(to.lon_deg - from.lon_deg, 360)) < 2 || last - first < 1e-4) return;
    const LatLon middle = place_of(direction_of(from) + direction_of(to));
    halve(from, middle, first, (first + last) / 2, places);
    places.emplace_back((first + last) / 2, middle);
    halve(middle, to, (first + last) / 2, last, places);
}

}  // namespace

std::vector<Polygon> polygons_of(std::span<const std::vector<Spot>> rings, const Frame& frame, double parts) {
    // Testing a polygon warns of whatever it finds.
    const CPLErrorHandlerPusher quiet(CPLQuietErrorHandler);
    const auto inside =
        clipped(*mended(*filled(rings)), *box(0, 0, to_double(frame.width()), to_double(frame.height())));
    // The frame's edges are not straight on the planet.
    inside->segmentize(2);
    auto placed = std::make_unique<OGRMultiPolygon>();
    for (const OGRPolygon* polygon : *inside) gather_polygons(*region_of(*polygon, frame, parts), *placed);
    // Mending makes new corners, and rounding those may need more.
    for (int pass = 0; pass < 4; ++pass) {
        round_corners(*placed);
        if (placed->IsValid() != 0) break;
        placed = mended(*placed);
    }

    std::vector<Polygon> polygons;
    for (const OGRPolygon* polygon : *placed) {
        Polygon& out = polygons.emplace_back();
        for (const OGRLinearRing* ring : *polygon) {
            std::vector<LatLon>& places = out.emplace_back();
            for (const OGRPoint& point : *ring)
                places.push_back({point.getY() / parts, point.getX() / parts});
            if ((ring->isClockwise() != 0) == (out.size() == 1)) std::ranges::reverse(places);
        }
    }
    return polygons;
}

double area_of(const Polygon& polygon) {
    const double base = std::sin(radians(polygon[0][0].lat_deg));
    double area = 0;
    for (const std::vector<LatLon>& ring : polygon) {
        for (std::size_t i = 1; i < ring.size(); ++i) {
            const double lat_rad = radians(ring[i - 1].lat_deg + ring[i].lat_deg) / 2;
            area += (base - std::sin(lat_rad)) * radians(ring[i].lon_deg - ring[i - 1].lon_deg);
        }
    }
    return area;
}

std::vector<std::pair<double, LatLon>> places_between(LatLon from, LatLon to) {
    std::vector<std::pair<double, LatLon>> places;
    if (std::min(std::abs(from.lat_deg), std::abs(to.lat_deg)) > 60) halve(from, to, 0, 1, places);
    return places;
}

}  // namespace terrella
