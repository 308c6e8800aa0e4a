#include "generate/maker.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/atomic_file.h"
#include "base/digest.h"
#include "base/numbers.h"
#include "base/parallel.h"
#include "body/definition.h"
#include "body/file_names.h"
#include "image/png.h"
#include "settlements/flooding.h"
#include "sources/inputs.h"
#include "sources/own_world.h"
#include "sources/sites.h"
#include "world/simulate.h"
#include "world/world_file.h"

namespace terrella {
namespace {

std::string inputs_of(const Job& job) {
    std::vector<Path> named = files_named_by(*job.entry.body);
    if (job.world_file) named.push_back(*job.world_file);
    return digest_of_inputs(named);
}

}  // namespace

Maker::Maker(const GenerateOptions& options)
    : options_(options), nside_(options.nside.value_or(default_nside)) {
    const std::size_t shrink = options.is_small ? 4 : 1;
    map_.width =
        options.map_width.value_or(options.map_height ? 2 * *options.map_height : map_.width / shrink);
    map_.height = options.map_height.value_or(map_.width / 2);
    if (map_.width > MapOptions::max_width) {
        throw UsageError(fmt::format("--out-h {} would make the map wider than {}; give --out-w too",
                                     map_.height, MapOptions::max_width));
    }
    if (options.render_mode == RenderMode::photographic) map_.style = MapStyle::photographic;
    globe_.size = options.globe_size.value_or(globe_.size / shrink);
}

std::uintmax_t Maker::bytes_per_body() const {
    const std::size_t maps = options_.render_mode == RenderMode::both ? 2 : 1;
    const std::size_t pixels = maps * map_.width * map_.height + square(globe_.size);
    return png_bytes(pixels) + (options_.saves_grids ? world_file_bytes(nside_) : 0);
}

/// A simulation has stretches that use one core, so bodies overlap as far as about 800 MiB allows.
std::size_t Maker::bodies_at_once() const {
    // A world file's grid may be of any size.
    if (std::ranges::any_of(options_.inputs, is_world_file)) return 1;
    const double grid_cost = square(to_double(nside_) / default_nside);
    const double picture_cost = to_double(std::max(map_.width, globe_.size)) / 8192;
    return to_size(std::clamp(3 / std::max(grid_cost, picture_cost), 1.0, 8.0));
}

std::string Maker::settings() const {
    return fmt::format("{} {} {} {} {} {}", TERRELLA_VERSION, nside_, map_.width, map_.height,
                       to_int(options_.render_mode), globe_.size);
}

Path Maker::named(const Job& job, const char* suffix) const {
    return options_.out_dir / (job.stem + suffix);
}

Path Maker::map_path(const Job& job) const {
    return options_.map_path.value_or(named(job, "_heightmap.png"));
}

Path Maker::globe_path(const Job& job) const {
    return options_.globe_path.value_or(named(job, "_globe.png"));
}

std::vector<Path> Maker::files_of(const Job& job) const {
    std::vector files{named(job, definition_suffix)};
    if (options_.saves_grids) files.push_back(named(job, world_suffix));
    files.push_back(map_path(job));
    if (options_.render_mode == RenderMode::both) files.push_back(named(job, "_photographic.png"));
    files.push_back(globe_path(job));
    return files;
}

std::string Maker::stamp_of(const Job& job) const {
    return stamp_of(job, inputs_of(job));
}

std::string Maker::stamp_of(const Job& job, const std::string& inputs) const {
    Body body = *job.entry.body;
    if (job.world_file && options_.overrides.recolor) options_.overrides.recolor(body);
    const std::string outputs = digest_of_files(files_of(job));
    if (inputs.empty() || outputs.empty()) return {};
    return digest_of(
        fmt::format("{} {} {} {}", settings(), definition_json(body, options_.out_dir), inputs, outputs));
}

WorldGrids Maker::grids_of(const Job& job, Reporter& reporter) const {
    if (!job.world_file) return make_world(*job.entry.body, nside_, reporter);
    WorldGrids grids = load_world(*job.world_file);
    // Any other body took its colours as it was read.
    if (options_.overrides.recolor) options_.overrides.recolor(grids.body);
    return grids;
}

void Maker::make(const Job& job, const StartStage& stage, Outcome& outcome,
                 const std::function<void(const Terrain&)>& then) const {
    const auto into = [&](std::vector<std::string>& list) -> Warn {
        return [&](const std::string& message) {
            if (!outcome.is_kept) list.push_back(message);
        };
    };
    try {
        BodyReporter reporter(stage, into(outcome.notices), into(outcome.warnings));
        // Taken first, so that an input which is saved meanwhile is not believed to have been used.
        const std::string inputs = inputs_of(job);
        WorldGrids grids = grids_of(job, reporter);
        const auto terrain = outcome.is_kept ? with_listed_sites(world_terrain(std::move(grids)), reporter)
                                             : write_files(std::move(grids), job, reporter, outcome.files);
        if (!outcome.is_kept) {
            for (const Path& sidecar : sidecars_of(job, options_))
                warn_of_flooding(*terrain, sidecar, reporter.warner());
            outcome.files = files_of(job);
            outcome.stamp = stamp_of(job, inputs);
        }
        then(*terrain);
    } catch (const std::bad_alloc&) {
        outcome.errors.push_back(job.entry.id + ": out of memory; try a smaller --nside");
    } catch (const std::exception& error) {
        outcome.errors.emplace_back(error.what());
    }
}

std::unique_ptr<Terrain> Maker::write_files(WorldGrids grids, const Job& job, Reporter& reporter,
                                            std::vector<Path>& written) const {
    const auto draw = [&](const Picture& picture, const Path& path) {
        write_png(picture, path, reporter.stage("Drawing " + path.filename().string()));
        written.push_back(path);
    };
    // It takes its name last, so that a run which fails leaves the definition of the pictures that were
    // there.
    AtomicFile definition(named(job, definition_suffix));
    definition.write(definition_json(grids.body, options_.out_dir));
    if (options_.saves_grids) {
        save_world(grids, named(job, world_suffix));
        written.push_back(named(job, world_suffix));
    }
    auto terrain = with_listed_sites(world_terrain(std::move(grids)), reporter);
    // Tracing the map's rivers is partly serial, so the globe is drawn meanwhile.
    Picture map;
    run_together([&] { draw(globe_picture(*terrain, globe_), globe_path(job)); },
                 [&] { map = map_picture(*terrain, map_); });
    draw(map, map_path(job));
    if (options_.render_mode == RenderMode::both)
        draw(map_picture(*terrain, {map_.width, map_.height, MapStyle::photographic}),
             named(job, "_photographic.png"));
    definition.commit();
    return terrain;
}

}  // namespace terrella
