#include "site/ground_traces.h"

#include <fmt/format.h>

#include <cstdlib>

#include "base/text.h"
#include "site/ground_base.h"

namespace terrella {
namespace {

constexpr Limits width_limits_m{0, 400};

struct TraceClass {
    std::string_view names;
    double width_m;
};

/// In OpenStreetMap's words.
constexpr std::array<TraceClass, 9> trace_classes{
    {{"runway", 45},
     {"motorway,taxiway", 22},
     {"trunk,canal,dam", 14},
     {"primary,embankment,dyke", 11},
     {"secondary,motorway_link,trunk_link", 9},
     {"tertiary,residential,unclassified,primary_link,rail", 7},
     {"service,living_street,pedestrian,light_rail,tram", 5},
     {"track,pipeline,narrow_gauge,drain,ditch", 4},
     {"path,footway,cycleway,bridleway,steps,wall,retaining_wall", 2}}};

/// A key of OpenStreetMap, and those of its values that mark the ground. None means all.
struct HumanTag {
    const char* key;
    std::string_view values;
};

constexpr std::array<HumanTag, 11> human_tags{
    {{"highway", ""},
     {"railway", ""},
     {"building", ""},
     {"aeroway", "runway,taxiway,apron,helipad"},
     {"waterway", "canal,ditch,drain,dam"},
     {"man_made",
      "pipeline,embankment,dyke,storage_tank,reservoir_covered,works,spoil_heap,wastewater_plant"},
     {"landuse", "quarry,landfill,industrial,construction,reservoir,basin,farmyard"},
     {"amenity", "parking"},
     {"leisure", "pitch,track,swimming_pool"},
     {"barrier", "wall,retaining_wall,ditch"},
     {"natural", "water"}}};

/// What a trace is called, most particular first. There are no names for one that is no work of people.
std::vector<std::string> class_names(const Trace& trace, const ErasePlan& plan) {
    if (!plan.class_field.empty()) return {lower(trace.tag(lower(plan.class_field)))};
    std::vector<std::string> names;
    for (const char* field : {"class", "fclass", "type"}) {
        if (!trace.is_from_osm && trace.tags.contains(field)) names.push_back(lower(trace.tag(field)));
    }
    for (const auto& [key, values] : human_tags) {
        const std::string value = lower(trace.tag(key));
        if (value.empty() || is_listed(value, "no,proposed,subway")) continue;
        if (values.empty() || is_listed(value, values) || plan.widths_m.contains(value))
            names.insert(names.end(), {value, key});
    }
    if (names.empty() && !trace.is_from_osm) names.emplace_back();
    return names;
}

/// It is 0 for a trace that is to be left alone.
double width_m_of(const Trace& trace, const ErasePlan& plan) {
    const std::vector<std::string> names = class_names(trace, plan);
    const bool is_buried =
        is_listed(trace.tag("tunnel"), "yes,culvert") || trace.tag("location") == "underground";
    const bool is_chosen =
        plan.classes.empty() || std::ranges::find_first_of(names, plan.classes) != names.end();
    if (names.empty() || is_buried || !is_chosen) return 0;
    for (const std::string& name : names) {
        if (plan.widths_m.contains(name)) return plan.widths_m.at(name);
    }
    for (const char* field : {"width_m", "width"}) {
        const double width_m = std::strtod(trace.tag(field).c_str(), nullptr);
        if (width_m > 0 && width_m <= width_limits_m.most) return width_m;
    }
    for (const std::string& name : names) {
        const auto* known = std::ranges::find_if(
            trace_classes, [&](const TraceClass& kind) { return is_listed(name, kind.names); });
        if (known != trace_classes.end()) return known->width_m;
    }
    return plan.width_m;
}

TraceFile trace_file(const Path& path, const RecipeTable& table) {
    TraceFile file{path};
    table.read("layer", file.layer);
    table.read("crs", file.crs);
    return file;
}

std::optional<PadLimits> read_pads(const RecipeTable& table) {
    PadLimits pads;
    table.read("pad_relief_m", pads.relief_m, {0, 10});
    table.read("pad_slope", pads.slope, {0, 1});
    if (table.has("pad_area_m2")) {
        const Limits area_m2 = table.interval("pad_area_m2", {0, 1e8});
        pads.least_area_m2 = area_m2.least;
        pads.most_area_m2 = area_m2.most;
    }
    bool are_found = true;
    table.read("pads", are_found);
    return are_found ? std::optional(pads) : std::nullopt;
}

RoughnessDonor read_roughness_donor(const RecipeTable& table) {
    RoughnessDonor donor;
    donor.line = table.line();
    donor.dem = read_dem(table);
    donor.cut.centre = read_whereabouts(table);
    donor.cut.size_m = read_size_m(table, {1, 1e6});
    table.read("scale", donor.scale, {0.01, 100});
    return donor;
}

Raster heights_of(const RoughnessDonor& donor, double cell_m, const Warn& warn) {
    DemCut cut = donor.cut;
    cut.cell_m = cell_m / donor.scale;
    Raster height_m = at_line(donor.line, [&] { return read_cut(donor.dem, cut, warn); });
    for (float& value_m : height_m.values) value_m *= to_float(donor.scale);
    return height_m;
}

}  // namespace

ErasePlan read_erase(const RecipeTable& table) {
    ErasePlan plan;
    plan.line = table.line("file");
    Erasure& erasure = plan.erasure;
    table.read("width_m", plan.width_m, {0.1, width_limits_m.most});
    table.read("shoulder_m", erasure.shoulder_m, {0, 200});
    table.read("feather_m", erasure.feather_m, {0, 200});
    table.read("roughness", erasure.roughness, {0, 4});
    table.read("smooth_m", erasure.smooth_m, {0.1, 5000});
    erasure.pads = read_pads(table);
    if (table.has("donor")) plan.donor = read_roughness_donor(table.table("donor"));

    constexpr double beyond_edge_m = 1000;
    if (table.has("line")) erasure.traces.push_back({{{table.places("line", beyond_edge_m)}}, plan.width_m});
    if (table.has("polygon")) erasure.traces.push_back({{{table.places("polygon", beyond_edge_m)}, true}});
    for (auto& [figure, width_m] : erasure.traces) {
        std::vector<EastNorth>& places = figure.parts.front();
        if (figure.is_area && places.size() < 3) table.fail("polygon", "a polygon needs three places");
        if (places.size() < 2) table.fail("line", "a line needs two places");
        if (figure.is_area) places.push_back(places.front());
    }
    if (table.has("file")) {
        for (const Path& path : table.files("file")) plan.files.push_back(trace_file(path, table));
    }
    if (plan.files.empty() && erasure.traces.empty())
        table.fail("file", "there is nothing to erase; give file, line or polygon");
    table.read("class_field", plan.class_field);
    if (table.has("classes"))
        std::ranges::transform(table.texts("classes"), std::back_inserter(plan.classes), lower);
    const RecipeTable widths = table.table("widths_m");
    for (const std::string& name : widths.keys())
        plan.widths_m[lower(name)] = widths.number(name, width_limits_m);
    return plan;
}

LakePlan read_lake(const RecipeTable& table) {
    LakePlan lake;
    lake.line = table.line();
    if (table.has("file")) lake.file = trace_file(table.file("file"), table);
    if (table.has("at")) lake.at = table.place("at");
    table.read("name", lake.name);
    if (!lake.file && !lake.at) table.fail("at", "a lake needs a place (at), or a file with its outline");
    if (!lake.file && !lake.name.empty()) table.fail("name", "name picks a lake from a file; give file too");
    table.read("tolerance_m", lake.tolerance_m, {0, 100});
    table.read("frost", lake.is_frost);
    return lake;
}

Erasure erasure_of(const ErasePlan& plan, const SiteFrame& frame, const Warn& warn) {
    Erasure erasure = plan.erasure;
    if (plan.donor) erasure.donor_m = heights_of(*plan.donor, frame.grid.cell_m, warn);
    for (const TraceFile& file : plan.files) {
        const std::size_t before = erasure.traces.size();
        for (const Trace& trace : at_line(plan.line, [&] { return read_traces(file, frame); })) {
            const double width_m = width_m_of(trace, plan);
            if (width_m > 0) erasure.traces.push_back({trace.figure, trace.figure.is_area ? 0 : width_m});
        }
        if (erasure.traces.size() > before) continue;
        warn(fmt::format(
            "{}: {} has nothing to erase on the site; if its coordinates are not what it says, give crs",
            plan.line.text, file.path.string()));
    }
    return erasure;
}

FlatLake lake_of(const LakePlan& plan, const SiteFrame& frame, const Raster& height_m) {
    if (!plan.file) return lake_round(*plan.at, plan.tolerance_m, height_m);
    std::vector<Trace> lakes = read_traces(*plan.file, frame);
    std::erase_if(lakes, [&](const Trace& trace) {
        const bool is_water = !trace.is_from_osm || trace.tag("natural") == "water" ||
                              is_listed(trace.tag("landuse"), "reservoir,basin");
        return !trace.figure.is_area || !is_water || (plan.at && !trace.figure.holds(*plan.at)) ||
               (!plan.name.empty() && lower(trace.tag("name")) != lower(plan.name));
    });
    if (lakes.size() == 1) return lake_within(lakes.front().figure, height_m);
    throw Error(fmt::format("{}: {} on the site {}; pick one with at or name", plan.file->path.string(),
                            lakes.empty() ? "no lake" : fmt::format("{} lakes", lakes.size()),
                            lakes.empty() ? "matches" : "match"));
}

}  // namespace terrella
