// The things at a site that an engine places as objects or effects.
#pragma once

#include <vector>

#include "base/random.h"
#include "earthworks/site_ground.h"
#include "lava/lava_field.h"

namespace terrella {

struct Fountain {
    EastNorth place;
    /// Above the lake.
    double height_m = 0;
    /// Of its foot.
    double radius_m = 0;
};

enum class BlockOrigin : std::uint8_t { talus, ejecta, lava };

struct ScatteredBlock {
    EastNorth place;
    /// Across.
    double size_m = 0;
    /// Clockwise from north.
    double heading_deg = 0;
    BlockOrigin origin = BlockOrigin::talus;
};

struct FeatureOptions {
    /// At most, and the largest first.
    int blocks = 4000;
    double least_block_m = 0.8, largest_block_m = 9;
    /// In each lake. By default, as many as suit its size.
    std::optional<int> fountains;
    /// Of the tallest. By default, what suits the gravity.
    std::optional<double> fountain_height_m;
};

struct SiteFeatures {
    std::vector<Fountain> fountains;
    std::vector<ScatteredBlock> blocks;
};

/// `height_m` is the finished ground.
SiteFeatures place_features(const Raster& height_m, const SiteGround& ground, const LavaField& lava,
                            const FeatureOptions& options, double gravity_m_s2, Key key);

}  // namespace terrella
