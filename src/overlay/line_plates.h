#pragma once

#include <map>

#include "overlay/plane_tracks.h"
#include "overlay/symbols.h"

namespace terrella {

/// Roads and borders, ready to be drawn band by band.
class LinePlates {
public:
    LinePlates(std::shared_ptr<const MapPlane> plane, const Inks& inks, double pen_px);

    void add_way(Way way, std::span<const Polyline> lines, std::optional<Color> color);
    /// A band of colour that fades inwards, on the left of the lines.
    void add_ribbon(std::vector<Polyline> lines, Color color);

    void lay_over(Band& band) const;

private:
    struct Ribbon {
        std::vector<Polyline> lines;
        Color color;
    };

    /// Strokes that look alike, which so join without a seam.
    struct Plate {
        Stroke stroke;
        Ink ink;
    };

    void lay_ribbons(Band& band) const;

    std::shared_ptr<const MapPlane> plane_;
    Inks inks_;
    double pen_px_;
    std::vector<Ribbon> ribbons_;
    /// By the order in which they are printed.
    std::map<std::tuple<bool, std::size_t, Way, Pixel>, Plate> plates_;
};

}  // namespace terrella
