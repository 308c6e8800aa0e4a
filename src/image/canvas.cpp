#include "image/canvas.h"

#include <pango/pangocairo.h>

#include <array>
#include <cmath>
#include <cstring>

#include "base/numbers.h"

namespace terrella {
namespace {

template <auto Release>
struct Releaser {
    void operator()(auto* object) const { Release(object); }
};

template <class T, auto Release = g_object_unref>
using Owned = std::unique_ptr<T, Releaser<Release>>;

/// In the order of `Typeface`.
constexpr std::array fonts{"Noto Sans,Sans", "Noto Serif,Serif", "Noto Serif,Serif Bold",
                           "Noto Serif,Serif Italic", "Noto Serif,Serif"};

void set_in_spaced_capitals(PangoLayout* layout, double size) {
    const Owned<char, g_free> capitals(g_utf8_strup(pango_layout_get_text(layout), -1));
    const Owned<char, g_free> small(g_utf8_strdown(capitals.get(), -1));
    if (std::strcmp(capitals.get(), small.get()) == 0) return;
    pango_layout_set_text(layout, capitals.get(), -1);
    const Owned<PangoAttrList, pango_attr_list_unref> attributes(pango_attr_list_new());
    pango_attr_list_insert(attributes.get(),
                           pango_attr_letter_spacing_new(pango_units_from_double(0.3 * size)));
    pango_layout_set_attributes(layout, attributes.get());
}

/// Lays text out without hinting, so that it keeps its proportions at any scale.
Owned<PangoLayout> lay_out(std::string_view text, const TextStyle& style) {
    const Owned<PangoContext> context(pango_font_map_create_context(pango_cairo_font_map_get_default()));
    const Owned<cairo_font_options_t, cairo_font_options_destroy> options(cairo_font_options_create());
    cairo_font_options_set_hint_style(options.get(), CAIRO_HINT_STYLE_NONE);
    cairo_font_options_set_hint_metrics(options.get(), CAIRO_HINT_METRICS_OFF);
    cairo_font_options_set_antialias(options.get(), CAIRO_ANTIALIAS_GRAY);
    pango_cairo_context_set_font_options(context.get(), options.get());
    pango_context_set_round_glyph_positions(context.get(), FALSE);
    pango_context_set_language(context.get(), pango_language_from_string("en"));

    const Owned<PangoFontDescription, pango_font_description_free> font(
        pango_font_description_from_string(fonts[to_size(style.face)]));
    pango_font_description_set_absolute_size(font.get(), style.size * PANGO_SCALE);
    Owned<PangoLayout> layout(pango_layout_new(context.get()));
    pango_layout_set_font_description(layout.get(), font.get());
    pango_layout_set_single_paragraph_mode(layout.get(), TRUE);
    pango_layout_set_auto_dir(layout.get(), FALSE);
    pango_layout_set_text(layout.get(), text.data(), to_int(text.size()));
    if (style.face == Typeface::spaced_capitals) set_in_spaced_capitals(layout.get(), style.size);
    return layout;
}

/// A label stands alone, so it runs in its own script's direction.
struct LaidLabel {
    LaidLabel(std::string_view text, const TextStyle& style) : layout(lay_out(text, style)) {
        constexpr double half_digit_height = 0.36;
        pango_layout_set_auto_dir(layout.get(), TRUE);
        int width = 0;
        pango_layout_get_size(layout.get(), &width, nullptr);
        corner = {
            -pango_units_to_double(width) / 2,
            half_digit_height * style.size - pango_units_to_double(pango_layout_get_baseline(layout.get()))};
    }

    Owned<PangoLayout> layout;
    /// From the label's middle.
    Canvas::Point corner;
};

void trace_rounded(cairo_t* pen, Box box, double radius) {
    const double right = box.left + box.width - radius;
    const double bottom = box.top + box.height - radius;
    cairo_new_sub_path(pen);
    cairo_arc(pen, right, box.top + radius, radius, -pi / 2, 0);
    cairo_arc(pen, right, bottom, radius, 0, pi / 2);
    cairo_arc(pen, box.left + radius, bottom, radius, pi / 2, pi);
    cairo_arc(pen, box.left + radius, box.top + radius, radius, pi, 1.5 * pi);
    cairo_close_path(pen);
}

}  // namespace

struct Canvas::State {
    Owned<cairo_surface_t, cairo_surface_destroy> surface;
    Owned<cairo_t, cairo_destroy> pen;

    [[nodiscard]] cairo_t* inked(Color color, double opacity) const {
        cairo_set_source_rgba(pen.get(), color.r, color.g, color.b, opacity);
        return pen.get();
    }
};

Canvas::Canvas(double width, double height, double scale) : state_(std::make_shared<State>()) {
    state_->surface.reset(cairo_image_surface_create(CAIRO_FORMAT_ARGB32, to_int(std::ceil(width * scale)),
                                                     to_int(std::ceil(height * scale))));
    state_->pen.reset(cairo_create(state_->surface.get()));
    cairo_scale(state_->pen.get(), scale, scale);
}

double Canvas::text_width(std::string_view text, const TextStyle& style) {
    int width = 0;
    pango_layout_get_size(lay_out(text, style).get(), &width, nullptr);
    return pango_units_to_double(width);
}

Box Canvas::label_ink(std::string_view text, const TextStyle& style) {
    const LaidLabel label(text, style);
    // Pango's own extents are rounded to pixels, and a slanted fallback font overhangs them.
    const Canvas scratch(1, 1, 8);
    cairo_t* pen = scratch.state_->pen.get();
    cairo_move_to(pen, label.corner.x, label.corner.y);
    pango_cairo_layout_path(pen, label.layout.get());
    Point low;
    Point high;
    cairo_path_extents(pen, &low.x, &low.y, &high.x, &high.y);
    return {low.x, low.y, high.x - low.x, high.y - low.y};
}

bool Canvas::has_glyphs_for(std::string_view text) {
    return pango_layout_get_unknown_glyphs_count(lay_out(text, {}).get()) == 0;
}

void Canvas::fill(Box box, double corner_radius, Color color, double opacity) {
    cairo_t* pen = state_->inked(color, opacity);
    trace_rounded(pen, box, corner_radius);
    cairo_fill(pen);
}

void Canvas::outline(Box box, double corner_radius, double line_width, Color color, double opacity) {
    cairo_t* pen = state_->inked(color, opacity);
    trace_rounded(pen, box, corner_radius);
    cairo_set_line_width(pen, line_width);
    cairo_stroke(pen);
}

void Canvas::line(std::span<const Point> points, double line_width, Color color, double opacity) {
    cairo_t* pen = state_->inked(color, opacity);
    for (const Point point : points) cairo_line_to(pen, point.x, point.y);
    cairo_save(pen);
    cairo_set_line_width(pen, line_width);
    cairo_set_line_cap(pen, CAIRO_LINE_CAP_ROUND);
    cairo_stroke(pen);
    cairo_restore(pen);
}

void Canvas::polygon(std::span<const Point> corners, Color color, double opacity) {
    cairo_t* pen = state_->inked(color, opacity);
    for (const Point corner : corners) cairo_line_to(pen, corner.x, corner.y);
    cairo_fill(pen);
}

void Canvas::picture(const Band& pixels, Box box, double corner_radius) {
    std::vector<std::uint32_t> swapped(pixels.pixels.size());
    std::ranges::transform(pixels.pixels, swapped.begin(), [](Pixel pixel) {
        return (pixel & 0xFF) << 16 | (pixel & 0xFF00) | (pixel >> 16 & 0xFF);
    });
    const Owned<cairo_surface_t, cairo_surface_destroy> source(cairo_image_surface_create_for_data(
        reinterpret_cast<unsigned char*>(swapped.data()), CAIRO_FORMAT_RGB24, to_int(pixels.width),
        to_int(pixels.rows), to_int(4 * pixels.width)));
    cairo_t* pen = state_->pen.get();
    cairo_save(pen);
    trace_rounded(pen, box, corner_radius);
    cairo_translate(pen, box.left, box.top);
    cairo_scale(pen, box.width / to_double(pixels.width), box.height / to_double(pixels.rows));
    cairo_set_source_surface(pen, source.get(), 0, 0);
    cairo_fill(pen);
    cairo_restore(pen);
}

void Canvas::label(std::string_view text, Point middle, double angle_rad, const TextStyle& style,
                   Color halo_color, double halo_width) {
    const LaidLabel label(text, style);
    cairo_t* pen = state_->inked(halo_color, 0.8);
    cairo_save(pen);
    cairo_translate(pen, middle.x, middle.y);
    cairo_rotate(pen, angle_rad);
    cairo_move_to(pen, label.corner.x, label.corner.y);
    pango_cairo_layout_path(pen, label.layout.get());
    cairo_set_line_width(pen, 2 * halo_width);
    cairo_set_line_join(pen, CAIRO_LINE_JOIN_ROUND);
    cairo_stroke_preserve(pen);
    cairo_fill(state_->inked(style.color, 1));
    cairo_restore(pen);
}

void Canvas::text(std::string_view text, double left, double baseline, const TextStyle& style,
                  double max_width) {
    const Owned<PangoLayout> layout = lay_out(text, style);
    pango_layout_set_width(layout.get(), pango_units_from_double(max_width));
    pango_layout_set_ellipsize(layout.get(), PANGO_ELLIPSIZE_END);
    cairo_t* pen = state_->inked(style.color, 1);
    cairo_move_to(pen, left, baseline - pango_units_to_double(pango_layout_get_baseline(layout.get())));
    // Filled outlines can lie between pixels, where cached glyph images cannot.
    pango_cairo_layout_path(pen, layout.get());
    cairo_fill(pen);
}

void Canvas::lay_over(Band& band, std::size_t left, std::size_t top) const {
    const unsigned char* data = cairo_image_surface_get_data(state_->surface.get());
    const std::size_t stride = to_size(cairo_image_surface_get_stride(state_->surface.get()));
    const std::size_t right = std::min(left + width_px(), band.width);
    const std::size_t bottom = std::min(top + height_px(), band.top + band.rows);
    for (std::size_t y = std::max(top, band.top); y < bottom; ++y) {
        const std::span<Pixel> row = band.row(y);
        for (std::size_t x = left; x < right; ++x) {
            std::uint32_t premultiplied = 0;
            std::memcpy(&premultiplied, data + (y - top) * stride + 4 * (x - left), 4);
            const float shows_through = 1 - to_float(premultiplied >> 24) / 255;
            row[x] = pixel_of(Color::hex(premultiplied) + color_of(row[x]) * shows_through);
        }
    }
}

std::size_t Canvas::width_px() const {
    return to_size(cairo_image_surface_get_width(state_->surface.get()));
}

std::size_t Canvas::height_px() const {
    return to_size(cairo_image_surface_get_height(state_->surface.get()));
}

}  // namespace terrella
