#include "vectors/vector_export.h"

#include <fmt/format.h>

#include <sstream>

#include "base/numbers.h"
#include "base/text.h"
#include "formats/raster_layers.h"
#include "gis/geojson.h"
#include "gis/geopackage.h"
#include "site/site_area.h"
#include "terrain/data_layer.h"
#include "vectors/contour_lines.h"
#include "vectors/layers.h"

namespace terrella {
namespace {

using Needs = VectorLayer::Needs;
using Layers = std::vector<const VectorLayer*>;

/// Lakes are found among samples held in memory. A window may be half as wide.
constexpr std::size_t max_vector_width = 16384;
/// More would fill over a gigabyte, which no GIS draws in good time.
constexpr double most_contour_points = 5e7;

const VectorLayer* find_layer(std::string_view name) {
    const std::string usual = usual_layer_name(name);
    for (const VectorLayer& layer : vector_layer_table()) {
        if (usual_layer_name(layer.name) == usual) return &layer;
    }
    return nullptr;
}

bool is_raster_layer(std::string_view name) {
    try {
        find_raster_kind(name);
        return true;
    } catch (const UsageError&) {
        return false;
    }
}

[[noreturn]] void refuse_layer(std::string_view name, const Path& path) {
    std::vector<std::string_view> names;
    for (const VectorLayer& layer : vector_layer_table()) names.push_back(layer.name);
    const std::string usual = usual_layer_name(name);
    if (is_raster_layer(name)) {
        throw UsageError(fmt::format("{}: {} is a raster layer; name a .tif, or use --layer {}",
                                     path.string(), usual, usual == "height" ? "contours" : one_of(names)));
    }
    const auto meant = likely_meant(usual, names);
    throw UsageError(
        fmt::format("--layer: there is no vector layer \"{}\"; {}", name,
                    meant ? fmt::format("did you mean {}?", *meant) : "expected " + one_of(names)));
}

/// In the table's order. None leaves the choice to the source.
Layers layers_named(const ExportRequest& request, bool holds_many) {
    if (!request.layer) {
        if (holds_many) return {};
        const VectorLayer* namesake = find_layer(request.path.stem().string());
        return {namesake != nullptr ? namesake : find_layer(request.interval_m ? "contours" : "rivers")};
    }
    Layers layers;
    std::istringstream names(*request.layer);
    for (std::string name; std::getline(names, name, ',');) {
        layers.push_back(find_layer(trim(name)));
        if (layers.back() == nullptr) refuse_layer(trim(name), request.path);
    }
    if (layers.empty()) refuse_layer("", request.path);
    std::ranges::sort(layers);
    layers.erase(std::unique(layers.begin(), layers.end()), layers.end());
    if (layers.size() > 1 && !holds_many)
        throw UsageError(request.path.string() + ": GeoJSON holds one layer; name a .gpkg for several");
    return layers;
}

void require_size(const ExportRequest& request) {
    const std::size_t most = request.place ? max_vector_width / 2 : max_vector_width;
    if (request.width_or_default() > most)
        throw UsageError(fmt::format("--size: vectors can be traced from at most {} samples across", most));
}

bool has(const Terrain& terrain, Needs needs) {
    const Planet& planet = terrain.planet();
    if (needs == Needs::heights) return true;
    if (needs == Needs::sea) return planet.has_shores();
    return terrain.has_surface() && planet.body && planet.body->is_weathered();
}

/// A planet may have no coast or no lakes to show, but it cannot be divided into no plates.
void require(const Terrain& terrain, const VectorLayer& layer) {
    if (layer.needs == Needs::heights || layer.needs == Needs::sea) return;
    const Planet& planet = terrain.planet();
    if (!terrain.has_surface()) require_climate(planet, fmt::format("the layer \"{}\"", layer.name));
    if (layer.needs == Needs::plates && !has(terrain, layer.needs)) {
        throw Error(fmt::format("{} has no {}: its kind of world is shaped by neither plates nor rivers",
                                planet.name, layer.name));
    }
}

class CountingWriter final : public FeatureWriter {
public:
    explicit CountingWriter(std::unique_ptr<FeatureWriter> file) : file_(std::move(file)) {}

    void start(const FeatureLayer& layer) override {
        count = 0;
        file_->start(layer);
    }
    void add(const Feature& feature) override {
        ++count;
        file_->add(feature);
    }
    void commit() override { file_->commit(); }

    /// In the layer last started.
    std::size_t count = 0;

private:
    std::unique_ptr<FeatureWriter> file_;
};

class VectorExport : public ExportJob {
public:
    explicit VectorExport(ExportRequest request)
        : request_(std::move(request)),
          is_geopackage_(extension_of(request_.path) == ".gpkg"),
          named_(layers_named(request_, is_geopackage_)) {
        if (request_.interval_m && !has_contours())
            throw UsageError("--interval-m: applies only to --layer contours");
        require_size(request_);
    }

    void write(Subject subject, Reporter& reporter) const override {
        const Terrain& terrain = subject.terrain;
        const Planet& planet = terrain.planet();
        const Layers layers = layers_of(terrain);
        const SampleLattice lattice(frame_of(subject));
        const VectorJob job{terrain, lattice, has_contours() ? plan_contours(terrain, lattice, reporter) : 0,
                            !request_.width, reporter};
        CountingWriter writer((is_geopackage_ ? geopackage_writer : geojson_writer)(request_.path, planet));
        for (const VectorLayer* layer : layers) {
            layer->write(job, writer);
            if (writer.count > 0 || (named_.empty() && layers.size() > 1)) continue;
            reporter.warning(fmt::format("{}: the layer {} is empty, since {}", request_.path.string(),
                                         layer->name, why_empty(*layer, job)));
        }
        writer.commit();
        reporter.result(request_.path.string() + '\n');
    }

private:
    [[nodiscard]] bool has_contours() const {
        return named_.empty() || std::ranges::count(named_, find_layer("contours")) > 0;
    }

    /// A site would be lost on a whole planet.
    [[nodiscard]] Frame frame_of(Subject subject) const {
        ExportRequest request = request_;
        if (subject.site != nullptr && !request.place) request.place = area_of(*subject.site).place;
        require_size(request);
        return request.frame(subject.terrain.planet().radius_m);
    }

    [[nodiscard]] Layers layers_of(const Terrain& terrain) const {
        for (const VectorLayer* layer : named_) require(terrain, *layer);
        if (!named_.empty()) return named_;
        Layers layers;
        for (const VectorLayer& layer : vector_layer_table()) {
            if (has(terrain, layer.needs)) layers.push_back(&layer);
        }
        return layers;
    }

    /// Returns their interval. They dwarf the other layers, so they alone are weighed against the disk.
    double plan_contours(const Terrain& terrain, const SampleLattice& lattice, Reporter& reporter) const {
        const ReliefSurvey survey(terrain, lattice);
        const double interval_m = request_.interval_m.value_or(survey.usual_interval_m());
        const double points = survey.points_at(interval_m);
        if (points > most_contour_points) {
            throw Error(
                fmt::format("{}: contours every {} m would have about {:.0f} million points, and the most is "
                            "{:.0f} million; "
                            "give a larger --interval-m or a smaller --size",
                            request_.path.string(), interval_m, points / 1e6, most_contour_points / 1e6));
        }
        if (!request_.interval_m)
            reporter.notice(fmt::format("Contours are {} m apart; --interval-m changes that", interval_m));
        const auto bytes = static_cast<std::uintmax_t>(points * (is_geopackage_ ? 22 : 28));
        reporter.will_write(bytes);
        require_free_space(request_.path, bytes);
        return interval_m;
    }

    static std::string why_empty(const VectorLayer& layer, const VectorJob& job) {
        const Planet& planet = job.terrain.planet();
        if (layer.needs == Needs::heights)
            return fmt::format("the ground crosses no multiple of {} m", job.interval_m);
        if (layer.needs == Needs::sea && !planet.has_shores()) return planet.name + " has no open sea";
        return fmt::format("{} has none {}at this --size", planet.name,
                           job.lattice.wraps() ? "" : "in this window ");
    }

    ExportRequest request_;
    bool is_geopackage_;
    Layers named_;
};

}  // namespace

std::unique_ptr<ExportJob> plan_vector_export(const ExportRequest& request) {
    return std::make_unique<VectorExport>(request);
}

}  // namespace terrella
