#include "render/map_page.h"

#include <fmt/format.h>

#include <set>

#include "render/map.h"

namespace terrella {
namespace {

// Lengths are in pens.
constexpr double side_margin = 76;
constexpr double header_height = 132;
constexpr double label_margin = 46;
constexpr double foot_margin = 40;
constexpr double label_size = 18;

bool fills_picture(const Projection& projection) {
    return projection.kind == ProjectionKind::equirectangular;
}

/// Type in the margins hides nothing, and so can be larger.
float page_pen_px(const Projection& projection, std::size_t width) {
    const bool is_roomy = !fills_picture(projection) && !projection.is_hemisphere();
    return ProjectedPlane::pen_px_for(projection, width) * (is_roomy ? 1.3F : 1);
}

std::string describe(const Projection& projection) {
    const auto decimals = [](double angle_deg) { return angle_deg == std::round(angle_deg) ? 0 : 1; };
    const auto [lat_deg, lon_deg] = projection.centre;
    std::string centre = longitude_text(lon_deg, decimals(lon_deg));
    if (projection.is_hemisphere()) centre = latitude_text(lat_deg, decimals(lat_deg)) + ' ' + centre;
    if (std::abs(lat_deg) == 90) centre = lat_deg > 0 ? "the north pole" : "the south pole";
    return fmt::format("{} projection, centred on {}", projection.title(), centre);
}

/// The title at the left, and at the right any facts that there is room for, over the projection's name.
Canvas header_of(const Caption& caption, const Projection& projection, double width, const Theme& theme,
                 double pen_px) {
    const TextStyle title{54, theme.ink, Typeface::bold};
    const TextStyle plain{21, theme.ink};
    const TextStyle faint{19, theme.faint_ink};
    Canvas canvas(width, header_height, pen_px);
    const double room = width - 2 * side_margin;
    canvas.text(caption.title, side_margin, 80, title, room);
    canvas.text(caption.subtitle, side_margin, 116, plain, room);

    const std::string name = describe(projection);
    const double name_width = Canvas::text_width(name, faint);
    if (name_width + Canvas::text_width(caption.subtitle, plain) + 40 < room)
        canvas.text(name, width - side_margin - name_width, 116, faint);

    double right = width - side_margin;
    const double leftmost = side_margin + Canvas::text_width(caption.title, title) + 60;
    for (std::size_t i = caption.facts.size(); i-- > 0;) {
        const Caption::Fact& fact = caption.facts[i];
        right -= std::max(Canvas::text_width(fact.label, faint), Canvas::text_width(fact.value, plain));
        if (right < leftmost) break;
        canvas.text(fact.label, right, 52, faint);
        canvas.text(fact.value, right, 80, plain);
        right -= 44;
    }
    return canvas;
}

Canvas footer_of(const MapKey& key, double width, const Theme& theme, double pen_px) {
    const KeyLayout layout(key, width - 2 * side_margin);
    Canvas canvas(width, layout.height() + foot_margin, pen_px);
    layout.draw(canvas, (width - layout.width()) / 2, 8, theme);
    return canvas;
}

/// Names each line just outside the outline where it meets that, and otherwise once on the map.
class GraticuleLabels {
public:
    GraticuleLabels(const ProjectedPlane& plane, Lettering& lettering)
        : plane_(plane), lettering_(lettering) {}

    void add(std::span<const GraticuleLine> lines) {
        std::set<std::string> named;
        for (const GraticuleLine& line : lines) {
            const Canvas label = label_of(line);
            if (name_end(label, line, line.spots.front())) named.insert(line.name + side_of(line));
            if (name_end(label, line, line.spots.back())) named.insert(line.name + side_of(line));
        }
        for (const GraticuleLine& line : lines) {
            if (!named.contains(line.name + side_of(line))) name_inside(line);
        }
    }

private:
    /// The equator and the prime meridian have the same name.
    static char side_of(const GraticuleLine& line) { return line.is_parallel ? '-' : '|'; }

    [[nodiscard]] Canvas label_of(const GraticuleLine& line) const {
        return lettering_.label(line.name, {label_size, lettering_.theme().ink});
    }

    bool name_end(const Canvas& label, const GraticuleLine& line, Spot spot) {
        const Projection& projection = plane_.projection();
        const bool is_at_pole = std::abs(plane_.direction_at(spot).z) > 0.9999;
        const bool meets_others =
            is_at_pole && (projection.is_hemisphere() || projection.kind == ProjectionKind::mollweide);
        // A disc's rim has only one kind of label, or the two would mingle.
        const bool is_polar = std::abs(projection.centre.lat_deg) >= 75;
        const bool belongs = !projection.is_hemisphere() || is_polar != line.is_parallel;
        if (plane_.inset_px(spot) > 1 || meets_others || !belongs) return false;

        const Spot out = plane_.outward(spot);
        const double gap_px = 3 * lettering_.pen_px();
        const double away_px = (fills_picture(projection) ? -1 : 1) *
                               (gap_px + (std::abs(out.x) * to_double(label.width_px()) +
                                          std::abs(out.y) * to_double(label.height_px())) /
                                             2);
        return lettering_.place(label, {spot.x + out.x * away_px, spot.y + out.y * away_px});
    }

    /// A meridian is named by the equator, and a parallel half a step east of the central meridian.
    void name_inside(const GraticuleLine& line) {
        const LatLon centre = plane_.projection().centre;
        const Vec3 aim =
            line.is_parallel ? direction_of({0, 30 * std::floor(centre.lon_deg / 30) + 15}) : Vec3{0, 0, 1};
        const double height =
            line.is_parallel ? 1 : std::sin(radians(15 * std::round(centre.lat_deg / 30) + 4));
        const Spot spot = std::ranges::min(line.spots, {}, [&](Spot place) {
            return std::abs(dot(plane_.direction_at(place), aim) - height);
        });
        if (plane_.inset_px(spot) > 2 * label_size * lettering_.pen_px())
            lettering_.place(label_of(line), spot);
    }

    const ProjectedPlane& plane_;
    Lettering& lettering_;
};

/// Calls `finish(pixel, inset_px)` for each pixel that is not well inside the outline.
void round_outline(const ProjectedPlane& plane, double reach_px, Band& band, const auto& finish) {
    for (const Tile tile : Ink::tiles_of(band)) {
        if (plane.holds(tile, reach_px)) continue;
        const bool is_near = plane.touches(tile, reach_px);
        for (std::size_t y = band.top; y < band.top + band.rows; ++y) {
            for (std::size_t x = to_size(tile.left); x < to_size(tile.left) + tile.width; ++x) {
                finish(band.row(y)[x],
                       to_float(is_near ? plane.inset_px({to_double(x) + 0.5, to_double(y) + 0.5})
                                        : -2 * reach_px));
            }
        }
    }
}

void draw_paper(const ProjectedPlane& plane, const Theme& theme, Band& band) {
    const float line_px = std::max(1.8F * hairline_px_of(plane.pen_px()), 1.0F);
    round_outline(plane, line_px + 1, band, [&](Pixel& pixel, float inset_px) {
        const Color color = mix(theme.paper, color_of(pixel), saturate(inset_px + 0.5F));
        pixel =
            pixel_of(mix(color, mix(theme.ink, theme.faint_ink, 0.6F), stroke_coverage(inset_px, line_px)));
    });
}

std::vector<Panel> panels_over(const ProjectedPlane& plane, const MapContent& content, float pen_px) {
    if (!content.panels.empty() || content.key.caption.title.empty()) return content.panels;
    const Canvas banner = key_banner(content.key, plane.width(), pen_px);
    const std::size_t rise_px = banner.height_px() + to_size(34 * pen_px);
    if (banner.width_px() > plane.width() || rise_px > plane.height()) return {};
    return {{banner, (plane.width() - banner.width_px()) / 2, plane.height() - rise_px}};
}

}  // namespace

Margins page_margins(const Projection& projection, std::size_t width) {
    if (fills_picture(projection)) return {};
    if (width < Lettering::least_width_px) return {1, 1, 1};
    const auto pixels = [pen_px = page_pen_px(projection, width)](double pens) {
        return to_size(std::ceil(pens * pen_px));
    };
    return {pixels(side_margin), pixels(header_height + label_margin), pixels(label_margin)};
}

Picture lettered_page(const std::shared_ptr<const ProjectedPlane>& plane, const MapContent& content,
                      const Overprint& overprint) {
    const bool has_paper = !fills_picture(plane->projection());
    const bool has_words = plane->width() >= Lettering::least_width_px;
    const float pen_px = page_pen_px(plane->projection(), plane->width());
    const double width = to_double(plane->width()) / pen_px;

    Lettering lettering(plane->width(), plane->height(), pen_px, content.is_true_color);
    if (has_words && has_paper) {
        lettering.add(
            {header_of(content.key.caption, plane->projection(), width, lettering.theme(), pen_px), 0, 0});
    } else if (has_words) {
        for (const Panel& panel : panels_over(*plane, content, pen_px)) lettering.add(panel);
    }
    const std::vector<GraticuleLine> lines = graticule_of(*plane);
    lettering.draw_graticule(lines, has_paper ? 0.9F : 0.7F);
    if (has_words) {
        GraticuleLabels(*plane, lettering).add(lines);
        lettering.add(content.labels);
    }
    if (overprint) overprint({plane, lettering, has_paper});

    std::size_t height = plane->height();
    if (has_words && has_paper) {
        for (const Panel& piece : lettering.pieces())
            height = std::max(height, piece.top + piece.canvas.height_px());
        const Canvas footer = footer_of(content.key, width, lettering.theme(), pen_px);
        lettering.add({footer, 0, height});
        height += footer.height_px();
    }
    return {plane->width(), height, false,
            [plane, has_paper, draw = content.draw, lettering = std::move(lettering)](Band& band) {
                draw(band);
                if (has_paper) draw_paper(*plane, lettering.theme(), band);
                lettering.lay_over(band);
            }};
}

Picture bare_page(const std::shared_ptr<const ProjectedPlane>& plane, const MapContent& content,
                  const Overprint& overprint) {
    const bool has_alpha = !fills_picture(plane->projection());
    Lettering lettering(plane->width(), plane->height(), plane->pen_px(), content.is_true_color);
    if (overprint) overprint({plane, lettering});
    return {plane->width(), plane->height(), has_alpha,
            [plane, draw = content.draw, lettering = std::move(lettering)](Band& band) {
                draw(band);
                lettering.lay_over(band);
                round_outline(*plane, 1, band, [](Pixel& pixel, float inset_px) {
                    const auto alpha = static_cast<Pixel>(std::lround(255 * saturate(inset_px + 0.5F)));
                    pixel = alpha == 0 ? 0 : (pixel & 0xFFFFFF) | alpha << 24;
                });
            }};
}

}  // namespace terrella
