#include "gis/contour_features.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <charconv>
#include <regex>

#include "base/memory_limit.h"
#include "base/numbers.h"
#include "base/text.h"
#include "body/quantity.h"

namespace terrella {
namespace {

/// New layers of the game's projects start with a stub: a feature of 0 m centred this close to (0, 0).
constexpr double stub_reach_deg = 0.01;

/// For the triangulation to come, which is refused before the whole of a huge layer has been read.
void require_room_for(std::size_t vertices) {
    constexpr std::size_t most_vertices = 100'000'000;
    constexpr std::size_t bytes_per_vertex = 300;
    constexpr std::string_view advice = "simplify the lines, or keep fewer of them";
    if (vertices > most_vertices)
        throw Error(fmt::format("the layer has over {} vertices; {}", most_vertices, advice));
    require_memory(vertices * bytes_per_vertex, "the layer, up to here,", advice);
}

/// Reads "1200", "-12.5", "1 200 m" and "12,5". "1,200" could be either of two numbers.
std::optional<double> parse_height_m(std::string_view text) {
    double number = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    if (error == std::errc() && end == text.data() + text.size()) return number;

    static const std::regex ambiguous(R"(\D*[1-9]\d{0,2},\d{3}(\s*[a-z]*))");
    std::string plain(text.substr(0, 100));
    if (std::regex_match(plain, ambiguous)) return {};
    if (std::ranges::count(plain, ',') == 1 && plain.find('.') == std::string::npos)
        std::ranges::replace(plain, ',', '.');
    for (const std::string_view unit : {"metres", "meters", "m"}) {
        if (plain.ends_with(unit))
            return parse_quantity(plain.substr(0, plain.size() - unit.size()), Measure::plain);
    }
    return parse_quantity(plain, Measure::plain);
}

/// To longitude and latitude on the layer's own body, or none if it is in those already.
std::unique_ptr<OGRCoordinateTransformation> unprojection_of(OGRLayer& layer, const std::string& origin) {
    const OGRSpatialReference* crs = layer.GetSpatialRef();
    if (crs == nullptr || (crs->IsProjected() == 0 && crs->IsGeographic() == 0)) return {};
    const bool is_in_degrees =
        std::abs(crs->GetAngularUnits() - radians(1.0)) < 1e-9 && crs->GetPrimeMeridian() == 0;
    if (crs->IsGeographic() != 0 && is_in_degrees) return {};
    OGRSpatialReference geographic;
    if (is_in_degrees) {
        geographic.CopyGeogCSFrom(crs);
    } else {
        geographic.SetGeogCS("degrees", "own", "own", crs->GetSemiMajor(), crs->GetInvFlattening());
    }
    geographic.SetAxisMappingStrategy(OAMS_TRADITIONAL_GIS_ORDER);
    std::unique_ptr<OGRCoordinateTransformation> unprojection(
        OGRCreateCoordinateTransformation(crs, &geographic));
    if (!unprojection) throw Error(origin + ": cannot turn its projection into longitude and latitude");
    return unprojection;
}

/// Every vertex of a geometry of any type.
class VertexCollector {
public:
    VertexCollector(Contours& contours, std::int64_t feature_id, std::optional<double> height_m)
        : contours_(contours), feature_id_(feature_id), height_m_(height_m) {}

    /// Deriving from GDAL's visitor would make the program load GDAL as it starts.
    void add(const OGRGeometry& geometry) {
        const auto is = [&](OGRwkbGeometryType kind) {
            return OGR_GT_IsSubClassOf(wkbFlatten(geometry.getGeometryType()), kind) != 0;
        };
        const auto add_parts = [&](const auto* whole) {
            for (const auto* part : *whole) add(*part);
        };
        if (is(wkbLineString) || is(wkbCircularString)) return add_line(*geometry.toSimpleCurve());
        if (is(wkbCompoundCurve)) return add_parts(geometry.toCompoundCurve());
        if (is(wkbCurvePolygon)) return add_parts(geometry.toCurvePolygon());
        if (is(wkbGeometryCollection)) return add_parts(geometry.toGeometryCollection());
        if (is(wkbPolyhedralSurface)) return add_parts(geometry.toPolyhedralSurface());
        if (!is(wkbPoint) || geometry.IsEmpty() != 0) return;
        const OGRPoint& point = *geometry.toPoint();
        contours_.lines.push_back({feature_id_, contours_.points.size(), 1});
        add_point(point.getX(), point.getY(), point.getZ());
    }

private:
    void add_line(const OGRSimpleCurve& line) {
        const int count = line.getNumPoints();
        if (count == 0) return;
        contours_.lines.push_back({feature_id_, contours_.points.size(), static_cast<std::size_t>(count)});
        for (int at = 0; at < count; ++at)
            add_point(line.getX(at), line.getY(at), height_m_ ? 0 : line.getZ(at));
    }

    void add_point(double lon_deg, double lat_deg, double z_m) {
        // Tools that compute a pole's latitude overshoot it a little.
        const bool is_on_planet = std::abs(lat_deg) <= 90.001 && std::abs(lon_deg) <= 720;
        if (!is_on_planet) {
            throw Error(
                fmt::format("({}, {}) is not a longitude and a latitude; if the layer is projected, give "
                            "it its coordinate system",
                            lon_deg, lat_deg));
        }
        require_room_for(contours_.points.size() + 1);
        contours_.points.push_back({{std::clamp(lat_deg, -90.0, 90.0), lon_deg}, height_m_.value_or(z_m)});
    }

    Contours& contours_;
    std::int64_t feature_id_;
    std::optional<double> height_m_;
};

class FeatureReader {
public:
    FeatureReader(OGRLayer& layer, int field, ContourLayer& read, const Warn& warn)
        : field_(field),
          read_(read),
          warn_(warn),
          unprojection_(unprojection_of(layer, read.contours.origin)) {}

    void add(OGRFeature& feature) {
        Contours& contours = read_.contours;
        OGRGeometry* geometry = feature.GetGeometryRef();
        const std::optional<double> height_m = field_height_m(feature);
        if (!height_m && (field_ >= 0 || geometry == nullptr || geometry->Is3D() == 0)) {
            without_height_.push_back(feature.GetFID());
            return;
        }
        const std::size_t first_point = contours.points.size();
        const std::size_t first_line = contours.lines.size();
        if (geometry != nullptr) {
            if (unprojection_ && geometry->transform(unprojection_.get()) != OGRERR_NONE) {
                throw Error("it lies outside the layer's projection");
            }
            VertexCollector(contours, feature.GetFID(), height_m).add(*geometry);
        }
        if (contours.points.size() == first_point) without_shape_.push_back(feature.GetFID());
        HeightRange range;
        if (height_m) range.add(checked_m(*height_m));
        for (const ContourPoint& point : std::span(contours.points).subspan(first_point))
            range.add(checked_m(point.height_m));

        if (range.min_m == 0 && range.max_m == 0 && geometry != nullptr && !contours.is_traced &&
            is_stub(*geometry, feature.GetFID())) {
            contours.points.resize(first_point);
            contours.lines.resize(first_line);
            return;
        }
        contours.range.add(range);
        ++read_.feature_count;
    }

    void finish() {
        read_.unusable_count = without_height_.size() + without_shape_.size();
        warn_of(without_shape_, "shape that can be read");
        if (field_ < 0 && read_.feature_count == 0 && !without_height_.empty()) {
            read_.field = "none";
        } else {
            warn_of(without_height_, field_ < 0 ? "Z" : fmt::format("value in field \"{}\"", read_.field));
        }
    }

private:
    void warn_of(std::span<const std::int64_t> features, std::string_view lack) const {
        if (features.empty()) return;
        const std::size_t named = std::min<std::size_t>(features.size(), 10);
        const std::size_t others = features.size() - named;
        warn_(fmt::format("{}, feature{} {}{}: skipped, with no {}", read_.contours.origin,
                          named > 1 ? "s" : "", fmt::join(features.first(named), ", "),
                          others > 0 ? fmt::format(" and {} more", others) : "", lack));
    }

    std::optional<double> field_height_m(const OGRFeature& feature) {
        if (field_ < 0 || !feature.IsFieldSetAndNotNull(field_)) return {};
        const OGRFieldType type = feature.GetFieldDefnRef(field_)->GetType();
        if (type == OFTReal || type == OFTInteger || type == OFTInteger64)
            return feature.GetFieldAsDouble(field_);
        const std::string_view text = trim(feature.GetFieldAsString(field_));
        if (text.empty() || lower(text) == "null") return {};
        check_marks(text);
        if (const auto height_m = parse_height_m(text)) return height_m;
        throw Error(fmt::format("field \"{}\" holds \"{}\"; expected metres, written as 1200 or 1200.5",
                                read_.field, text));
    }

    /// "2.500" is two and a half, unless other heights show that a comma is the decimal mark.
    void check_marks(std::string_view text) {
        static const std::regex grouped(R"(\D*[1-9]\d{0,2}\.\d{3}\D*)");
        static const std::regex with_comma(R"(.*\d,(\d{1,2}|\d{4,})[^\d.]*)");
        const std::string start(text.substr(0, 100));
        const auto note = [&](std::string& first, char mark, const std::regex& form) {
            if (first.empty() && start.find(mark) != std::string::npos && std::regex_match(start, form))
                first = start;
        };
        note(first_grouped_, '.', grouped);
        note(first_with_comma_, ',', with_comma);
        if (first_grouped_.empty() || first_with_comma_.empty()) return;
        throw Error(fmt::format(
            R"(field "{}" holds both "{}" and "{}", whose point may part thousands; write all as 1200 or 1200.5)",
            read_.field, first_with_comma_, first_grouped_));
    }

    static double checked_m(double height_m) {
        // Adding 0 turns -0 into 0.
        if (std::abs(height_m) < largest_height_m) return height_m + 0.0;
        throw Error(fmt::format("its height is {}; expected metres", height_m));
    }

    [[nodiscard]] bool is_stub(const OGRGeometry& geometry, std::int64_t feature_id) const {
        OGREnvelope box;
        geometry.getEnvelope(&box);
        const auto reaches_zero = [](double low, double high) {
            return low < stub_reach_deg && high > -stub_reach_deg;
        };
        if (geometry.IsEmpty() != 0 || !reaches_zero(box.MinX, box.MaxX) || !reaches_zero(box.MinY, box.MaxY))
            return false;
        if (std::max({-box.MinX, box.MaxX, -box.MinY, box.MaxY}) < stub_reach_deg) return true;

        OGRPoint centre;
        if (geometry.Centroid(&centre) != OGRERR_NONE || std::abs(centre.getX()) >= stub_reach_deg ||
            std::abs(centre.getY()) >= stub_reach_deg) {
            return false;
        }
        warn_(fmt::format(
            "{}, feature {}: skipped, since a 0 m line centred on lat 0, lon 0 is taken for a new "
            "layer's stub; split it in two if it is real",
            read_.contours.origin, feature_id));
        return true;
    }

    int field_;
    ContourLayer& read_;
    const Warn& warn_;
    std::unique_ptr<OGRCoordinateTransformation> unprojection_;
    std::vector<std::int64_t> without_height_;
    std::vector<std::int64_t> without_shape_;
    std::string first_grouped_;
    std::string first_with_comma_;
};

}  // namespace

void read_features(OGRLayer& layer, int field, ContourLayer& read, const Warn& warn) {
    FeatureReader reader(layer, field, read, warn);
    for (const auto& feature : layer) {
        try {
            reader.add(*feature);
        } catch (const Error& error) {
            throw Error(
                fmt::format("{}, feature {}: {}", read.contours.origin, feature->GetFID(), error.what()));
        }
    }
    reader.finish();
}

}  // namespace terrella
