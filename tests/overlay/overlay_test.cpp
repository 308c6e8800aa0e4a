#include "overlay/overlay.h"

#include "base/random.h"
#include "base/silence.h"
#include "render/layer_picture.h"
#include "render/lettering.h"
#include "render/map_plane.h"
#include "settlements/tracks.h"
#include "support/support.h"

namespace terrella {
namespace {

class Continents final : public Terrain {
public:
    Continents() : Terrain({"Test", 6e6, true, -1000, 1000, {}}) {}

    void heights(const Directions& directions, double, std::span<float> heights_m) const override {
        for (std::size_t i = 0; i < directions.size(); ++i)
            heights_m[i] = to_float(1000 * std::sin(5 * directions.x[i]) * std::cos(4 * directions.z[i]));
    }
};

const std::array<std::string, 12> names{"Vey",
                                        "Saint Jude of the Quay",
                                        "<b>Å & \"x\"</b>",
                                        "Ψαρά",
                                        "القاهرة الجديدة",
                                        "नई दिल्ली",
                                        "กรุงเทพมหานคร",
                                        "ཀློག་སྒྲུབ",
                                        "東京",
                                        "Z̴̧̢͓͔̈́̐̽̚å̷̛̖̗͑͒l̶͙͚͗g̵̜̝̈̉o",
                                        "fjäll\nf",
                                        "Ẫjmỵ"};

/// Of every kind and in many scripts, within about `reach_rad` of 20° N 30° E.
HumanLayer crowd(std::size_t count, double reach_rad) {
    const auto near = [](Vec3 middle, Key key, double reach) {
        return normalized(middle + random_direction(key).as<double>() * reach);
    };
    HumanLayer layer;
    for (std::size_t i = 0; i < count; ++i) {
        const Key key = Key(7)[i];
        const Vec3 at = near(direction_of({20, 30}), key, reach_rad);
        const Named named{names[key["name"].below(names.size())], i % 97 == 0 ? "capital" : ""};
        (i % 9 == 0 ? layer.markers : layer.settlements)
            .push_back({named, place_of(at), 1e7 / to_double(i + 1)});
        const double step_rad = std::min(reach_rad, 1.0) / 2;
        const Track track{at, near(at, key[1], step_rad), near(at, key[2], step_rad)};
        if (i % 20 == 0) layer.roads.push_back({named, track});
        if (i % 50 == 0) layer.regions.push_back({named, oriented({track})});
    }
    return layer;
}

/// Draws each symbol, name and panel alone, to see which pixels it really marks.
struct Inspection {
    explicit Inspection(const MapProof& proof, std::size_t own_pieces)
        : pieces(proof.lettering.pieces().size() - own_pieces) {
        const std::size_t width = proof.plane->width();
        std::vector<bool> is_marked(width * 2 * proof.plane->height());
        for (const Panel& piece : proof.lettering.pieces()) {
            constexpr Pixel blank = 0xFF00FF00;
            Band band(piece.canvas.width_px(), 0, piece.canvas.height_px());
            std::ranges::fill(band.pixels, blank);
            piece.canvas.lay_over(band, 0, 0);
            for (std::size_t i = 0; i < band.pixels.size(); ++i) {
                if (band.pixels[i] == blank) continue;
                const std::size_t x = piece.left + i % band.width;
                const std::size_t at = (piece.top + i / band.width) * width + x;
                if (x >= width || is_marked.at(at)) ++faults;
                is_marked.at(at) = true;
            }
        }
    }

    /// How many more there are than the map had.
    std::size_t pieces;
    /// Pixels that are marked twice, or are off the picture.
    std::size_t faults = 0;
};

template <class... Extent>
Inspection inspect(const HumanLayer& layer, const Extent&... extent) {
    const Continents terrain;
    Silence silence;
    std::optional<Inspection> inspection;
    layer_picture(terrain, MapStyle::cartographic, whole_year, extent..., [&](const MapProof& proof) {
        const std::size_t own_pieces = proof.lettering.pieces().size();
        overlay_of(layer, terrain, silence)(proof);
        inspection.emplace(proof, own_pieces);
    });
    return inspection.value();
}

Inspection inspect_window(const HumanLayer& layer, LatLon middle, double width_m, std::size_t size) {
    return inspect(layer, Window({middle, width_m}, size, 6e6), std::optional(ContourLines{}));
}

TEST(Overlay, NoPixelIsMarkedTwiceInAnyProjection) {
    const HumanLayer layer = crowd(700, 3);
    for (const char* name : {"equirectangular", "equal-earth", "robinson", "mollweide", "winkel-tripel",
                             "mercator", "orthographic", "south-polar"}) {
        const Inspection found = inspect(layer, Projection::named(name, {}, 140), std::size_t{1100});
        EXPECT_EQ(found.faults, 0U) << name;
        EXPECT_GT(found.pieces, 100U) << name;
    }
}

TEST(Overlay, NoPixelIsMarkedTwiceInAWindow) {
    for (const std::size_t size : {300UL, 900UL, 2300UL}) {
        const Inspection found = inspect_window(crowd(500, 0.1), {20, 30}, 1e6, size);
        EXPECT_EQ(found.faults, 0U) << size;
        EXPECT_GT(found.pieces, size / 20) << size;
    }
    const Inspection polar = inspect_window(crowd(700, 3), {90, 0}, 1.2e7, 900);
    EXPECT_EQ(polar.faults, 0U);
    EXPECT_GT(polar.pieces, 45U);
}

TEST(Overlay, AllOfATightKnotIsNamedWhereThereIsRoomRoundIt) {
    HumanLayer layer;
    for (const LatLon at : {LatLon{20, 30}, {20, 30.2}, {20.2, 30.1}, {19.8, 30.1}, {20.15, 29.85}})
        layer.settlements.push_back({{"Marlingford", ""}, at});
    const Inspection found = inspect(layer, Window({{20, 30}, 1e6}, 900, 6e6), std::optional<ContourLines>());
    EXPECT_EQ(found.faults, 0U);
    EXPECT_EQ(found.pieces, 10U);
}

TEST(Overlay, TheInspectionNoticesACollision) {
    Lettering lettering(300, 300, 1, false);
    for (const std::size_t left : {100UL, 110UL}) lettering.add({lettering.label("Vey", {}), left, 100});
    EXPECT_GT(Inspection({plane_of(Window({{}, 1e6}, 300, 6e6)), lettering}, 0).faults, 0U);
}

TEST(Overlay, ALabelsInkIsWhereItWasMeasured) {
    for (const Typeface face : {Typeface::bold, Typeface::italic, Typeface::spaced_capitals}) {
        for (const std::string& name : names) {
            const TextStyle style{20, {1, 1, 1}, face};
            Canvas canvas(500, 200, 1);
            canvas.label(name, {250, 100}, 0, style, {}, 0);
            Band band(500, 0, 200);
            canvas.lay_over(band, 0, 0);
            const Box ink = Canvas::label_ink(name, style);
            double stray_px = -HUGE_VAL;
            for (std::size_t i = 0; i < band.pixels.size(); ++i) {
                if (color_of(band.pixels[i]).g == 0) continue;
                const std::size_t row = i / 500;
                const Spot at{to_double(i % 500) - 249.5 - ink.left, to_double(row) - 99.5 - ink.top};
                stray_px = std::max({stray_px, -at.x, -at.y, at.x - ink.width, at.y - ink.height});
            }
            EXPECT_NEAR(stray_px, 0, 0.7) << name;
        }
    }
}

}  // namespace
}  // namespace terrella
