#include "pack/smoothness.h"

#include <atomic>

#include "packing.h"

namespace terrella::test {
namespace {

/// The same ground, which counts the samples that are asked of it and cannot vouch for any.
class Sampled : public Terrain {
public:
    explicit Sampled(const Terrain& terrain) : Terrain(terrain.planet()), terrain_(terrain) {}

    void heights(const Directions& directions, double spacing_m, std::span<float> heights_m) const override {
        count_ += directions.size();
        terrain_.heights(directions, spacing_m, heights_m);
    }

    [[nodiscard]] std::size_t count() const { return count_; }

private:
    const Terrain& terrain_;
    mutable std::atomic<std::size_t> count_ = 0;
};

class Vouched final : public Sampled, public Faceted {
public:
    explicit Vouched(const Terrain& terrain)
        : Sampled(terrain), facets_(dynamic_cast<const Faceted&>(terrain)) {}

    [[nodiscard]] std::optional<Slopes> slopes_in(const Quad& quad, double most_span_m) const override {
        return facets_.slopes_in(quad, most_span_m);
    }

private:
    const Faceted& facets_;
};

/// Calls `check(quad, axis, from, to)` for short steps within random quads of many sizes. A step is a
/// thousandth of the quad's coordinate.
template <class Check>
void for_steps_in_quads(const Check& check) {
    for (std::size_t number = 0; number < 6000; ++number) {
        const Key key = Key(number);
        const double width = std::exp2(-key["width"].between(1, 10));
        const double height = width * key["height"].between(0.6F, 1);
        // Half are pushed against an edge of the face, and so some touch the poles.
        const auto start = [&](Key of, double size) {
            return std::clamp<double>(of.between(-0.5, 1.5), 0, 1 - size);
        };
        const healpix::FacePoint low{to_int(number % 12), start(key["x"], width), start(key["y"], height)};
        const Quad quad = quad_between(low, {low.face, low.x + width, low.y + height});
        for (std::size_t step = 0; step < 20; ++step) {
            const auto within = [&](Key of) { return std::clamp<double>(of.between(-0.3F, 1.3F), 0, 0.999); };
            const healpix::FacePoint from{low.face, low.x + width * within(key[step]["x"]),
                                          low.y + height * within(key[step]["y"])};
            const std::size_t axis = step % 2;
            healpix::FacePoint to = from;
            (axis == 0 ? to.x : to.y) += (axis == 0 ? width : height) / 2000;
            check(quad, axis, direction_of(from), direction_of(to));
        }
    }
}

TEST(Smoothness, AQuadsAxesHoldEverywhereInItWithinTheirDoubt) {
    double worst = 0;
    for_steps_in_quads([&](const Quad& quad, std::size_t axis, Vec3 from, Vec3 to) {
        worst = std::max(worst, length((to - from) * 1000.0 - quad.axes[axis]) / quad.doubt);
    });
    EXPECT_LT(worst, 1);
    EXPECT_GT(worst, 0.3);
}

TEST(Smoothness, EveryStepInAQuadRisesWithinItsSlopes) {
    const auto terrain = Drawing().scatter(Key(7), 300, {0, 0}, 180).terrain();
    std::size_t checked = 0;
    for_steps_in_quads([&](const Quad& quad, std::size_t axis, Vec3 from, Vec3 to) {
        const auto slopes = dynamic_cast<const Faceted&>(*terrain).slopes_in(quad, HUGE_VAL);
        // Single precision would hide the rise over a smaller one.
        if (!slopes || length(quad.axes[0]) < 0.003) return;
        const std::vector<float> heights_m = heights_at(*terrain, {from, to});
        constexpr double rounding_m = 0.07;
        const double rise_m = 1000 * (to_double(heights_m[1]) - heights_m[0]);
        ASSERT_GE(rise_m, slopes->rises[axis].min_m - rounding_m);
        ASSERT_LE(rise_m, slopes->rises[axis].max_m + rounding_m);
        ASSERT_GE(heights_m[0], slopes->heights.min_m);
        ASSERT_LE(heights_m[0], slopes->heights.max_m);
        ++checked;
    });
    EXPECT_GT(checked, 10000);
}

TEST(Smoothness, ProofsChangeNoByteAndSpareManySamples) {
    const TemporaryFolder folder;
    for (std::size_t seed = 0; seed < 5; ++seed) {
        SCOPED_TRACE(seed);
        Drawing drawing;
        drawing.scatter(Key(seed), 1000, {0, 0}, 180).ring(300, {seed % 2 == 0 ? 89.0 : -42.0, 7}, 15, 9);
        const auto terrain = drawing.terrain({.is_constrained = seed % 3 == 0});
        const Sampled sampled(*terrain);
        const Vouched vouched(*terrain);
        const std::size_t res = std::array{8U, 5U, 1U, 2U, 11U}[seed];
        const auto version_of = [&](const Terrain& ground) {
            PackRecipe recipe = recipe_for(ground, res, 7, std::array{10.0, 20.0, 100.0, 50.0, 10.0}[seed],
                                           seed == 3 ? Encoding::float32 : Encoding::u16);
            recipe.manifest.range = {0, seed == 1 ? 900.0 : 1000.0};
            const WrittenPack written = pack_to(recipe, folder / "heights.pack");
            return std::pair(written.data_version, written.overflow.samples);
        };
        EXPECT_EQ(version_of(vouched), version_of(sampled));
        EXPECT_LT(vouched.count(), sampled.count() * (res > 2 ? 9 : 10) / 10);
    }
}

}  // namespace
}  // namespace terrella::test
