#pragma once

#include <span>
#include <vector>

#include "view/scenery.h"

namespace terrella {

/// A box on the film, in widths of the picture from its centre. y runs down.
struct FilmBox {
    float left = HUGE_VALF, right = -HUGE_VALF, top = HUGE_VALF, bottom = -HUGE_VALF;

    /// Grows to hold a ball on the stage. One that reaches behind the eye may cover anything.
    void hold(const Camera& camera, Vec3f centre, float radius_m) {
        const Vec3f seen = camera.seen(centre);
        if (seen.z < -radius_m) return;
        const float scale = 1 / (2 * camera.half_width * std::max(seen.z, 0.01F));
        const float reach = radius_m * scale * length(seen) / std::max(seen.z - radius_m, 0.01F);
        left = std::min(left, seen.x * scale - reach);
        right = std::max(right, seen.x * scale + reach);
        top = std::min(top, -seen.y * scale - reach);
        bottom = std::max(bottom, -seen.y * scale + reach);
    }

    /// The samples of a row that it covers, from the first to one past the last.
    [[nodiscard]] std::array<std::size_t, 2> columns(const Skin& skin) const {
        const float width = to_float(skin.film.width), down = down_of(skin);
        if (down + 0.5F / width < top || down - 0.5F / width > bottom) return {};
        return {to_size(std::clamp((left + 0.5F) * width, 0.0F, width)),
                to_size(std::clamp((right + 0.5F) * width + 1, 0.0F, width))};
    }

    /// Of the middle of a row.
    static float down_of(const Skin& skin) {
        return (to_float(skin.row) + 0.5F - to_float(skin.film.height) / 2) / to_float(skin.film.width);
    }
};

/// Things with a `box`, sorted so that a row finds those that may cross it.
template <class Thing>
class RowBins {
public:
    void add(const Thing& thing) {
        const FilmBox& box = thing.box;
        const bool is_in_frame =
            box.left < 0.5F && box.right > -0.5F && box.top < reach && box.bottom > -reach;
        if (!is_in_frame) return;
        for (std::size_t bin = bin_of(box.top); bin <= bin_of(box.bottom); ++bin) {
            bins_[bin].push_back(static_cast<std::uint32_t>(things_.size()));
        }
        things_.push_back(thing);
    }

    /// Calls `work(thing, column)` for each sample of the row in each thing's box, in the order of adding.
    template <class Work>
    void for_each(const Skin& skin, const Work& work) const {
        for (const std::uint32_t index : bins_[bin_of(FilmBox::down_of(skin))]) {
            const auto [first, end] = things_[index].box.columns(skin);
            for (std::size_t x = first; x < end; ++x) work(things_[index], x);
        }
    }

private:
    /// A little over half a picture's height.
    static constexpr float reach = 0.32F;
    static constexpr std::size_t count = 512;

    static std::size_t bin_of(float down) {
        return to_size(std::clamp((down + reach) * (count / (2 * reach)), 0.0F, count - 1.0F));
    }

    std::vector<Thing> things_;
    std::array<std::vector<std::uint32_t>, count> bins_;
};

}  // namespace terrella
