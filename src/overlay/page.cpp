#include "overlay/page.h"

#include "render/map.h"

namespace terrella {

Page::Page(const MapProof& proof, const Terrain& terrain)
    : plane(*proof.plane),
      lettering(proof.lettering),
      is_on_paper(proof.is_on_paper),
      inks(inks_of(lettering.is_true_color())),
      pen_px(std::max(hairline_px_of(plane.pen_px()), 0.56F)),
      taken(plane, 64 * pen_px),
      lines(plane, 64 * pen_px),
      survey_(plane, std::max(to_size(to_double(plane.width()) / (8 * pen_px)), std::size_t{2})),
      land_(survey_.sample([&](const Directions& directions, std::span<float> values) {
          terrain.heights(directions, to_double(survey_.pitch_px) * plane.spacing_m(), values);
          for (float& value : values) value = value > 0 || !terrain.planet().has_shores() ? 1 : 0;
      })) {}

void Page::print(const Canvas& canvas, Box box) {
    lettering.add(Panel{canvas, to_size(box.left), to_size(box.top)});
}

void Page::note_lines(std::span<const Polyline> polylines) {
    const double pitch_px = 6 * pen_px;
    for (const Polyline& line : polylines) {
        const std::vector<double> distances = distances_along(line);
        for (std::size_t step = 0; to_double(step) * pitch_px < distances.back(); ++step)
            lines.add(box_round(spot_at(line, distances, to_double(step) * pitch_px), 1, 1));
    }
}

double Page::land_share(Box box) const {
    constexpr int columns = 10;
    double sum = 0;
    for (int column = 0; column < columns; ++column) {
        for (const double down : {0.25, 0.75}) {
            const float land = survey_.value_at(
                land_, {box.left + box.width * (column + 0.5) / columns, box.top + box.height * down});
            sum += std::isnan(land) ? 0 : land;
        }
    }
    return sum / (2 * columns);
}

Box box_of(const Panel& panel) {
    return {to_double(panel.left), to_double(panel.top), to_double(panel.canvas.width_px()),
            to_double(panel.canvas.height_px())};
}

}  // namespace terrella
