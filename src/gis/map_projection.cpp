#include "gis/map_projection.h"

#include <fmt/format.h>
#include <proj.h>

#include <array>
#include <memory>

#include "base/error.h"
#include "base/numbers.h"
#include "base/text.h"
#include "body/words.h"
#include "sphere/clip.h"

namespace terrella {
namespace {

struct Row {
    std::string_view name;
    std::string_view title;
    /// Without spaces, hyphens or underscores.
    std::string_view spellings;
    const char* definition;
    /// How far from its centre the map goes.
    LatLon limit{90, 180};
};

/// In the order of `ProjectionKind`.
constexpr std::array<Row, 8> rows{{
    {"equirectangular", "Equirectangular", "equirectangular,equirect,eqc,platecarree,platecarrée",
     "+proj=eqc +R=1"},
    {"equal-earth", "Equal Earth", "equalearth,eqearth", "+proj=eqearth +R=1"},
    {"robinson", "Robinson", "robinson,robin", "+proj=robin +R=1"},
    {"mollweide", "Mollweide", "mollweide,moll", "+proj=moll +R=1"},
    // Winkel's own standard parallel, whose cosine is 2/π.
    {"winkel-tripel", "Winkel tripel", "winkeltripel,winkeltriple,winkel,winkel3,winkeliii,wintri",
     "+proj=wintri +lat_1=50.459776252 +R=1"},
    {"mercator", "Mercator", "mercator,merc", "+proj=merc +R=1", {80, 180}},
    {"orthographic", "Orthographic", "orthographic,ortho", "+proj=ortho +R=1", {90, 90}},
    {"polar-stereographic",
     "Stereographic",
     "polarstereographic,polarstereo,stereographic,stereo,stere,polar",
     "+proj=stere +R=1",
     {90, 90}},
}};

/// Keeps lines that run along the outline off the map, and PROJ away from where it fails.
constexpr double inset_deg = 1e-6;
constexpr double greatest_reach = 1 - 1e-6;

/// A PROJ object may be used by only one thread.
PJ* operation_of(ProjectionKind kind) {
    thread_local const std::unique_ptr<PJ_CONTEXT, decltype(&proj_context_destroy)> context(
        proj_context_create(), proj_context_destroy);
    thread_local std::array<std::shared_ptr<PJ>, rows.size()> operations;
    std::shared_ptr<PJ>& operation = operations[to_size(kind)];
    if (operation) return operation.get();
    const Row& row = rows[to_size(kind)];
    proj_log_level(context.get(), PJ_LOG_NONE);
    operation.reset(proj_create(context.get(), row.definition), proj_destroy);
    if (!operation)
        throw Error(fmt::format("this PROJ has no {} projection; install a newer one", row.title));
    return operation.get();
}

/// Takes "north" or "south" out of a name, and gives that pole's latitude.
std::optional<double> take_pole(std::string& name) {
    for (const auto& [word, lat_deg] : {std::pair("north", 90.0), std::pair("south", -90.0)}) {
        const std::size_t at = name.find(word);
        if (at == std::string::npos) continue;
        name.erase(at, std::string_view(word).size());
        if (name.empty() || name == "pole") name = "polar";
        return lat_deg;
    }
    return {};
}

[[noreturn]] void refuse_name(std::string_view name) {
    std::vector<std::string_view> names(rows.size());
    std::ranges::transform(rows, names.begin(), &Row::name);
    names.insert(names.end(), {"north-polar", "south-polar"});
    throw UsageError(fmt::format("--projection: there is no \"{}\"; expected {}", name, one_of(names)));
}

}  // namespace

Projection Projection::named(std::string_view name, std::optional<double> lat_deg,
                             std::optional<double> lon_deg) {
    std::string spelling = plain_words(name);
    std::erase(spelling, ' ');
    const std::optional<double> pole_deg = take_pole(spelling);
    const auto* row =
        std::ranges::find_if(rows, [&](const Row& known) { return is_listed(spelling, known.spellings); });
    if (row == rows.end()) refuse_name(name);

    Projection projection{static_cast<ProjectionKind>(row - rows.begin()), {}};
    if (pole_deg && !projection.is_hemisphere()) refuse_name(name);
    if (pole_deg && lat_deg && *lat_deg != *pole_deg) {
        throw UsageError(fmt::format(
            "--lat: {} is centred on its pole; leave --lat out, or use --projection {}", name, row->name));
    }
    if (!projection.is_hemisphere() && lat_deg.value_or(0) != 0) {
        throw UsageError(
            fmt::format("--lat: {} is centred on the equator; leave --lat out, or use --projection "
                        "orthographic or polar-stereographic",
                        row->name));
    }
    const double usual_deg = pole_deg.value_or(projection.kind == ProjectionKind::stereographic ? 90 : 0);
    projection.centre = {lat_deg.value_or(usual_deg), std::remainder(lon_deg.value_or(0), 360)};
    return projection;
}

std::string_view Projection::title() const {
    const bool is_polar = kind == ProjectionKind::stereographic && std::abs(centre.lat_deg) == 90;
    return is_polar ? "Polar stereographic" : rows[to_size(kind)].title;
}

Projector::Projector(const Projection& projection)
    : kind_(projection.kind),
      up_(direction_of(projection.centre)),
      east_(direction_of({0, projection.centre.lon_deg + 90})),
      north_(cross(up_, east_)) {
    const LatLon limit = rows[to_size(kind_)].limit;
    half_size_ = {spot_of({0, limit.lon_deg}).x, spot_of({-limit.lat_deg, 0}).y};

    Spot from{1, 0};
    const auto add_side = [&](Spot to) {
        const double area = from.x * to.y - from.y * to.x;
        if (area < 1e-4) return;
        sides_.push_back({to.y / (to.x + to.y), {(to.y - from.y) / area, (from.x - to.x) / area}});
        from = to;
    };
    constexpr int steps = 1024;
    for (int step = 1; step <= steps; ++step)
        add_side(spot_of({-limit.lat_deg * step / steps, limit.lon_deg}));
    add_side({0, 1});
}

Spot Projector::spot_of(LatLon turned) const {
    const PJ_XY point = proj_trans(operation_of(kind_), PJ_FWD,
                                   proj_coord(radians(turned.lon_deg), radians(turned.lat_deg), 0, 0))
                            .xy;
    return {point.x / half_size_.x, -point.y / half_size_.y};
}

Projector::Reach Projector::reach_of(Spot spot) const {
    const double turn = std::abs(spot.y) / (std::abs(spot.x) + std::abs(spot.y) + 1e-30);
    const Side& side = *std::ranges::lower_bound(sides_.begin(), sides_.end() - 1, turn, {}, &Side::turn);
    const Spot gradient{spot.x < 0 ? -side.gradient.x : side.gradient.x,
                        spot.y < 0 ? -side.gradient.y : side.gradient.y};
    return {gradient.x * spot.x + gradient.y * spot.y, gradient};
}

Vec3 Projector::direction_at(Spot spot) const {
    // Where rounding or a kink in the outline still leaves PROJ outside, a step inwards mends it.
    for (double scale = greatest_reach / std::max(reach_of(spot).share, greatest_reach);; scale *= 1 - 1e-4) {
        const PJ_LP angles =
            proj_trans(operation_of(kind_), PJ_INV,
                       proj_coord(scale * spot.x * half_size_.x, -scale * spot.y * half_size_.y, 0, 0))
                .lp;
        if (!std::isfinite(angles.lam + angles.phi) && scale > 1e-3) continue;
        return (up_ * std::cos(angles.lam) + east_ * std::sin(angles.lam)) * std::cos(angles.phi) +
               north_ * std::sin(angles.phi);
    }
}

std::vector<TracedLine> Projector::trace(std::span<const Vec3> line) const {
    // Longitudes run on past ±180°, and the map is laid under them once for each turn.
    std::vector<Spot> angles;
    for (const Vec3 direction : line) {
        const LatLon turned = place_of({dot(direction, up_), dot(direction, east_), dot(direction, north_)});
        const double last_deg = angles.empty() ? 0 : angles.back().x;
        angles.push_back({last_deg + std::remainder(turned.lon_deg - last_deg, 360), turned.lat_deg});
    }
    if (angles.empty()) return {};
    const auto [west, east] = std::ranges::minmax(angles, {}, &Spot::x);
    const LatLon limit = rows[to_size(kind_)].limit;
    const Spot corner{limit.lon_deg - inset_deg, limit.lat_deg - inset_deg};

    std::vector<TracedLine> pieces;
    for (auto turn = std::lround(west.x / 360); turn <= std::lround(east.x / 360); ++turn) {
        const double middle_deg = 360 * to_double(turn);
        for (const Stretch stretch : stretches_within(angles, {middle_deg - corner.x, -corner.y},
                                                      {middle_deg + corner.x, corner.y})) {
            TracedLine& piece = pieces.emplace_back();
            for (const double stop : stretch.stops()) {
                const Spot turned = spot_along(angles, stop);
                piece.push_back({spot_of({turned.y, turned.x - middle_deg}), stop});
            }
        }
    }
    return pieces;
}

}  // namespace terrella
