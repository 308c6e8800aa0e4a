#pragma once

#include "overlay/page_space.h"
#include "overlay/symbols.h"
#include "render/lettering.h"
#include "render/overprint.h"
#include "render/plane_survey.h"

namespace terrella {

/// A map that is being printed on, and what is on it so far.
class Page {
public:
    Page(const MapProof& proof, const Terrain& terrain);

    /// Whatever it hides. Its room is to be noted in `taken`.
    void print(const Canvas& canvas, Box box);
    /// Tells names to keep off these if they can.
    void note_lines(std::span<const Polyline> polylines);

    /// From 0 to 1, of a few samples in the box. Off the map, there is none.
    [[nodiscard]] double land_share(Box box) const;

    const MapPlane& plane;
    Lettering& lettering;
    bool is_on_paper;
    const Inks& inks;
    /// No smaller than keeps type legible. On a large map it lags behind the size, so that more names fit.
    double pen_px;
    /// The room of all lettering and symbols, the map's own included.
    BoxIndex taken;
    /// Specks along roads and borders.
    BoxIndex lines;

private:
    PlaneSurvey survey_;
    /// 1 or 0 for each of its points.
    std::vector<float> land_;
};

Box box_of(const Panel& panel);

}  // namespace terrella
