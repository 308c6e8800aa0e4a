#include "sources/sketch_paints.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "base/numbers.h"
#include "base/parallel.h"
#include "sources/paints.h"

namespace terrella {
namespace {

constexpr int most_columns = 2048;
/// A colour is a paint, or a blend of two, if it is this near.
constexpr float near_enough = 22;

enum class Role : std::uint8_t { sea, land, mountains, blend };

using Choice = std::optional<std::size_t>;

class Guesser {
public:
    Guesser(const PlanetPicture& picture, const OwnGround& ground)
        : path_(ground.sketch), paints_(find_paints(picture)) {
        if (paints_.size() < 2) {
            throw Error(fmt::format("{}: is all {}; paint the land in one colour and the sea in another",
                                    path_, paints_.front().pigment.name()));
        }
        count_borders(picture);
        mountains_ = named(ground.mountain_paint);
        land_ = named(ground.land_paint);
        sea_ = named(ground.sea_paint);
        guess_sea_and_land();
        if (ground.mountain_paint.empty()) mountains_ = likeliest_mountains(*sea_, *land_);
    }

    [[nodiscard]] const std::vector<FoundPaint>& paints() const { return paints_; }

    /// A further paint is land, unless it is a shade of the sea or lies out in it.
    [[nodiscard]] Role role_of(std::size_t paint) const {
        if (paint == sea_) return Role::sea;
        if (paint == land_) return Role::land;
        if (paint == mountains_) return Role::mountains;
        if (is_between(paint, *sea_, *land_)) return Role::blend;
        if (mountains_ && (is_between(paint, *sea_, *mountains_) || is_between(paint, *land_, *mountains_)))
            return Role::blend;
        const Pigment& own = pigment(paint);
        const bool is_sea = pigment(*sea_).blueness() > 0 && pigment(*land_).blueness() <= 0
                                ? own.blueness() > 0
                                : distance(own, pigment(*sea_)) < distance(own, pigment(*land_)) &&
                                      border(paint, *sea_) > border(paint, *land_);
        return is_sea ? Role::sea : Role::land;
    }

    /// Then the edge of the land passes through their colour.
    [[nodiscard]] bool has_mountains_like_coast() const {
        return mountains_ && is_between(*mountains_, *sea_, *land_);
    }

    [[nodiscard]] std::string account() const {
        return fmt::format("{}: took {} for land, {} for sea and {} for mountains", path_,
                           pigment(*land_).name(), pigment(*sea_).name(),
                           mountains_ ? pigment(*mountains_).name() : "nothing");
    }

private:
    [[nodiscard]] const Pigment& pigment(std::size_t paint) const { return paints_[paint].pigment; }
    [[nodiscard]] float border(std::size_t a, std::size_t b) const {
        return borders_[a * paints_.size() + b];
    }
    [[nodiscard]] bool is_free(std::size_t paint) const {
        return paint != sea_ && paint != land_ && paint != mountains_;
    }
    [[nodiscard]] bool is_between(std::size_t paint, std::size_t a, std::size_t b) const {
        return Blend(pigment(a), pigment(b), pigment(paint)).miss < near_enough;
    }

    /// Along rows and columns, from one run of a paint to the next. The blurred pixels between are passed
    /// over.
    void count_borders(const PlanetPicture& picture) {
        borders_.resize(square(paints_.size()));
        std::vector<std::uint8_t> labels(picture.pixels.size());
        parallel_each(labels.size(), [&](std::size_t at) {
            labels[at] = static_cast<std::uint8_t>(nearest_paint(paints_, Pigment::of(picture.pixels[at])));
        });
        const std::size_t width = picture.layout.width;
        const std::size_t least_run = width < 200 ? 1 : 3;
        const auto walk = [&](std::size_t first, std::size_t step, std::size_t count) {
            std::size_t before = labels[first];
            for (std::size_t i = 1, run = 1; i < count; ++i) {
                const std::size_t label = labels[first + i * step];
                run = label == labels[first + (i - 1) * step] ? run + 1 : 1;
                if (run < least_run || label == before) continue;
                ++borders_[before * paints_.size() + label];
                ++borders_[label * paints_.size() + before];
                before = label;
            }
        };
        for (std::size_t row = 0; row < picture.layout.height; ++row) walk(row * width, 1, width);
        for (std::size_t column = 0; column < width; ++column) walk(column, width, picture.layout.height);
    }

    [[nodiscard]] Choice named(const std::string& name) const {
        if (name.empty() || name == "none") return {};
        const Pigment wanted = Pigment::named(name);
        const std::size_t paint = nearest_paint(paints_, wanted);
        if (distance(pigment(paint), wanted) < 150 && is_free(paint)) return paint;
        std::vector<std::string> names;
        names.reserve(paints_.size());
        for (const FoundPaint& found : paints_) names.push_back(found.pigment.name());
        throw Error(fmt::format("{}: has no paint like {}{}; its paints are {}", path_, name,
                                is_free(paint) ? "" : " that is not already taken", fmt::join(names, ", ")));
    }

    /// The commonest that is free and passes the test.
    template <class Test>
    [[nodiscard]] Choice commonest(const Test& passes) const {
        for (std::size_t paint = 0; paint < paints_.size(); ++paint) {
            if (is_free(paint) && passes(paints_[paint])) return paint;
        }
        return {};
    }

    /// For choice a solid one.
    [[nodiscard]] std::size_t commonest_left() const {
        Choice paint =
            commonest([](const FoundPaint& found) { return found.is_solid && found.share > 0.01F; });
        if (!paint) paint = commonest([](const FoundPaint&) { return true; });
        if (!paint) throw Error(fmt::format("{}: has too few paints for land, sea and mountains", path_));
        return *paint;
    }

    /// The sea is transparent, or else blue, or else where the mountains are not, or else the larger.
    void guess_sea_and_land() {
        const auto is_blue = [](const FoundPaint& paint) { return paint.pigment.blueness() > 0; };
        if (!sea_)
            sea_ = commonest(
                [](const FoundPaint& paint) { return paint.pigment.is_clear() && paint.share > 0.2F; });
        if (!sea_)
            sea_ = commonest([&](const FoundPaint& paint) { return is_blue(paint) && paint.share > 0.02F; });
        if (!sea_) sea_ = commonest([](const FoundPaint& paint) { return paint.pigment.is_clear(); });
        const bool is_sure = sea_ || land_;
        if (!sea_) sea_ = commonest_left();
        if (!land_ && is_blue(paints_[*sea_])) {
            land_ = commonest([&](const FoundPaint& paint) {
                return !is_blue(paint) && paint.share > 0.002F && paint.is_solid;
            });
        }
        if (!land_) land_ = commonest_left();
        if (is_sure) return;
        const bool stand_in_sea =
            mountains_ ? border(*mountains_, *sea_) > border(*mountains_, *land_)
                       : !likeliest_mountains(*sea_, *land_) && likeliest_mountains(*land_, *sea_);
        if (stand_in_sea) std::swap(sea_, land_);
    }

    /// Whether blurring or compression could have made it from the land's paint.
    [[nodiscard]] bool is_soft_edge(std::size_t paint, std::size_t sea, std::size_t land) const {
        if (distance(pigment(paint), pigment(land)) < 70)
            return !paints_[paint].is_solid || is_between(paint, sea, land);
        for (std::size_t other = 0; other < paints_.size() && !paints_[paint].is_solid; ++other) {
            if (other != paint && other != land && is_between(paint, other, land)) return true;
        }
        return false;
    }

    [[nodiscard]] bool is_inland(std::size_t paint, std::size_t sea, std::size_t land) const {
        float dry = 0;
        for (std::size_t other = 0; other < paints_.size(); ++other)
            dry += other == sea ? 0 : border(paint, other);
        return dry > 0.7F * border(paint, sea) && border(paint, sea) <= border(land, sea);
    }

    /// A paint within the land that is not water, forest, a soft edge or a line round the coast.
    [[nodiscard]] Choice likeliest_mountains(std::size_t sea, std::size_t land) const {
        Choice green;
        for (std::size_t paint = 0; paint < paints_.size(); ++paint) {
            const Pigment& own = pigment(paint);
            if (!is_free(paint) || own.is_clear() || own.blueness() > 0) continue;
            if (is_soft_edge(paint, sea, land) || !is_inland(paint, sea, land)) continue;
            if (own.parts[1] < std::max(own.parts[0], own.parts[2]) + 20) return paint;
            if (!green) green = paint;
        }
        return green;
    }

    std::string path_;
    std::vector<FoundPaint> paints_;
    std::vector<float> borders_;
    Choice sea_, land_, mountains_;
};

/// The shares of land and of mountains in a colour, from the blend of two paints that it is nearest.
std::pair<float, float> shares_in(const Pigment& color, const std::vector<std::pair<Pigment, Role>>& paints) {
    const auto shares_of = [](Role from, Role to, float share) {
        const auto blended = [&](Role least) {
            return mix(from >= least ? 1.0F : 0.0F, to >= least ? 1.0F : 0.0F, share);
        };
        return std::pair{blended(Role::land), blended(Role::mountains)};
    };
    const auto& [nearest, role] =
        std::ranges::min(paints, {}, [&](const auto& paint) { return distance(paint.first, color); });
    std::pair shares = shares_of(role, role, 0);
    // A blend must fit clearly better, or noise in a paint would be read as one.
    float least_miss = distance(nearest, color) - 8;
    for (const auto& [other, other_role] : paints) {
        for (const auto& [first, first_role] : paints) {
            if (first_role >= other_role || least_miss < 0) continue;
            const Blend blend(first, other, color);
            if (blend.miss >= least_miss) continue;
            least_miss = blend.miss - 2;
            shares = shares_of(first_role, other_role, blend.share);
        }
    }
    return shares;
}

void clear_mountains_from_coasts(SketchShares& shares) {
    const std::vector<float>& land = shares.land.heights_m;
    const std::size_t width = shares.land.width;
    for (std::size_t at = 0; at < land.size(); ++at) {
        for (const std::size_t other :
             {at - 1, at + 1, at - width, at + width, at - 2, at + 2, at - 2 * width, at + 2 * width}) {
            if (other < land.size() && land[other] < 0.5F) shares.mountains.heights_m[at] = 0;
        }
    }
}

}  // namespace

SketchShares read_sketch(const OwnGround& ground, Reporter& reporter) {
    const PlanetPicture picture = read_planet_picture(ground.sketch, most_columns, reporter.warner());
    const Guesser guesser(picture, ground);
    const bool is_guess =
        ground.land_paint.empty() || ground.sea_paint.empty() || ground.mountain_paint.empty();
    if (is_guess)
        reporter.notice(guesser.account() + "; --land-color, --sea-color and --mountain-color say otherwise");

    std::vector<std::pair<Pigment, Role>> paints;
    for (std::size_t paint = 0; paint < guesser.paints().size(); ++paint) {
        const Role role = guesser.role_of(paint);
        if (role != Role::blend) paints.emplace_back(guesser.paints()[paint].pigment, role);
    }
    SketchShares shares{picture.layout, picture.layout};
    for (HeightRaster* raster : {&shares.land, &shares.mountains})
        raster->heights_m.resize(picture.pixels.size());
    parallel_each(picture.pixels.size(), [&](std::size_t at) {
        std::tie(shares.land.heights_m[at], shares.mountains.heights_m[at]) =
            shares_in(Pigment::of(picture.pixels[at]), paints);
    });
    if (guesser.has_mountains_like_coast()) clear_mountains_from_coasts(shares);
    return shares;
}

}  // namespace terrella
