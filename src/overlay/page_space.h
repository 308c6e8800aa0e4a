#pragma once

#include "image/canvas.h"
#include "overlay/plane_tracks.h"

namespace terrella {

/// Of whole pixels, with its middle as near to `middle` as that allows.
Box box_round(Spot middle, double width_px, double height_px);
Box grown(Box box, double by_px);
double shared_area(Box a, Box b);

/// Finds which of many boxes on a page lie in another.
class BoxIndex {
public:
    BoxIndex(const MapPlane& plane, double pitch_px);

    /// They are numbered from 0, as they come.
    std::size_t add(Box box);
    void remove(std::size_t number) { boxes_[number] = {}; }
    /// Of the very box that was removed.
    void put_back(std::size_t number, Box box) { boxes_[number] = box; }

    /// In order.
    [[nodiscard]] std::vector<std::size_t> within(Box box) const;

private:
    [[nodiscard]] std::vector<std::size_t> squares_of(Box box) const;

    double pitch_px_;
    std::size_t columns_, rows_;
    std::vector<std::optional<Box>> boxes_;
    std::vector<std::vector<std::size_t>> boxes_of_square_;
};

/// Whether all of the box lies inside the map's outline.
bool is_on_map(const MapPlane& plane, Box box);

}  // namespace terrella
