#include "export/pack_export.h"

#include <fmt/ranges.h>

#include "base/digest.h"
#include "export/figures.h"
#include "gis/geotiff.h"
#include "pack/forecast.h"
#include "pack/pack_writer.h"
#include "terrain/sample_rows.h"

namespace terrella {
namespace {

constexpr std::size_t fallback_width = 4096;
constexpr std::uint64_t fallback_bytes = fallback_width * fallback_width / 2 * sizeof(float);

std::string plan_of(const Source& source, const PackRecipe& recipe, const PackEstimate& estimate) {
    const Layout& layout = recipe.layout;
    const std::string step = recipe.step_m() > 0 ? fmt::format(" in steps of {:.3g} m", recipe.step_m()) : "";
    // The estimate tries too few tiles to tell a fiftieth from nothing.
    const std::uint64_t least_bytes = layout.dense_bytes() / 50;
    const std::string size = estimate.bytes < least_bytes ? "under " + describe_bytes(least_bytes)
                                                          : describe_bytes(estimate.bytes);
    return fact("Planet", source.id) + fact("Radius", fmt::format("{} m", recipe.manifest.radius_m)) +
           (source.settings_file ? fact("Settings", source.settings_file->path.string()) : "") +
           (source.contours
                ? fact("Contours", fmt::format("layer {}, heights from {}, {} points", source.contours->layer,
                                               source.contours->field, grouped(source.contours->points)))
                : "") +
           fact("Tiling", describe_tiling(layout)) +
           fact("Ground spacing", describe_spacing(layout, recipe.manifest.radius_m)) +
           fact("Tiles", grouped(layout.tile_count())) +
           fact("Samples", grouped(layout.tile_count() * layout.tile_samples())) +
           fact("Encoding",
                fmt::format("{}, {}{}", name_of(layout.encoding), describe(recipe.manifest.range), step)) +
           fact("Dense size", describe_bytes(layout.dense_bytes())) +
           fact("Tolerance", layout.is_sparse ? fmt::format("{} m", recipe.tolerance_m)
                                              : "0 m: dense, with nothing pruned") +
           fact("Estimated size", size) +
           fact("Estimated time", describe_seconds(std::max(estimate.seconds, 1.0)));
}

void warn_of_settings(const Source& source, const PackRecipe& recipe, Reporter& reporter) {
    if (const auto& file = source.settings_file;
        file && !file->planets.empty() && std::ranges::count(file->planets, source.id) == 0) {
        reporter.warning(fmt::format("{}: has no table for {}, only for {}; --planet picks one",
                                     file->path.string(), source.id, fmt::join(file->planets, ", ")));
    }
    if (recipe.layout.is_sparse && recipe.bound_m() > recipe.tolerance_m) {
        const std::string cause = recipe.step_m() > 0
                                      ? fmt::format("the 16-bit step is {:.3g} m, which", recipe.step_m())
                                      : "float32";
        reporter.warning(fmt::format(
            "over {}, {} is too coarse for a tolerance of {} m; samples will be within {:.3g} m; {}",
            describe(recipe.manifest.range), cause, recipe.tolerance_m, recipe.bound_m(),
            recipe.step_m() > 0 ? "use --float32, a narrower --elev-range or a larger --epsilon-m"
                                : "use a larger --epsilon-m"));
    }
    const Planet& planet = recipe.terrain.planet();
    const HeightRange range = recipe.manifest.range;
    if (source.contours &&
        (planet.lowest_m < to_float(range.min_m) || planet.highest_m > to_float(range.max_m))) {
        reporter.warning(fmt::format("the contours run from {}, outside the pinned range of {}",
                                     describe({planet.lowest_m, planet.highest_m}), describe(range)));
    }
}

void warn_of_overflow(const PackRecipe& recipe, const Overflow& overflow, Reporter& reporter) {
    if (overflow.samples == 0) return;
    const HeightRange range = recipe.manifest.range;
    std::vector<std::string> reaches;
    if (overflow.heights.min_m < range.min_m)
        reaches.push_back(fmt::format("down to {:.1f} m", overflow.heights.min_m));
    if (overflow.heights.max_m > range.max_m)
        reaches.push_back(fmt::format("up to {:.1f} m", overflow.heights.max_m));
    reporter.warning(
        fmt::format("{} samples lie outside the range of {}, {}; {}", grouped(overflow.samples),
                    describe(range), fmt::join(reaches, " and "),
                    recipe.layout.encoding == Encoding::u16
                        ? "they are clamped to it; bring the ground within it, or widen the range "
                          "(--elev-range, or elev_range in terrella.toml) and ship the new manifest"
                        : "float32 stores them as they are"));
}

void write_fallback(const Terrain& terrain, AtomicFile& file, const Progress& progress) {
    RasterLayer layer{"height", "m", fallback_width, fallback_width / 2, CellType::float32, {}, {}};
    layer.is_for_game = true;
    layer.rows = [&, cells = Equirectangular(layer.width, layer.height)](std::size_t top, std::size_t rows) {
        return sample_rows(terrain, {}, cells, top, rows);
    };
    write_geotiff(layer, terrain.planet(), file, progress);
    file.start_flush();
}

Path chunks_folder(const Source& source, const Path& out_dir) {
    return out_dir / (source.id + "_chunks");
}

Path fallback_path(const Source& source, const Path& out_dir) {
    return out_dir / (source.id + "_heightmap.tif");
}

/// A layer that is flat only because its features could not be read is a mistake, not a new design.
void refuse_to_flatten(const Source& source, const Path& out_dir) {
    std::error_code ignored;
    const Planet& planet = source.terrain->planet();
    if (!source.contours || planet.lowest_m != planet.highest_m || source.contours->unusable_features == 0 ||
        !std::filesystem::exists(fallback_path(source, out_dir), ignored))
        return;
    throw Error(fmt::format(
        "{}: has ground, which would be replaced by a flat planet because {} features lack a height or a "
        "shape; mend them or name the --field, or else delete {}",
        chunks_folder(source, out_dir).string(), source.contours->unusable_features,
        fallback_path(source, out_dir).string()));
}

std::string digest_of_settings(const PackRecipe& recipe) {
    return digest_of(fmt::format("{} {} {}", digest_of_program(),
                                 manifest_json(recipe.manifest, recipe.layout), recipe.tolerance_m));
}

/// Picks up what an earlier run of the same job left in `pack`, and leaves the means for a later one to.
void plan_resuming(const CheckpointFile& checkpoints, const AtomicFile& pack, PackWriting& writing,
                   Reporter& reporter) {
    writing.save = [checkpoints](const Checkpoint& checkpoint) { checkpoints.save(checkpoint); };
    const std::optional<Checkpoint> start = checkpoints.load();
    if (!start || std::filesystem::file_size(pack.temporary_path()) < start->bytes) return;
    writing.start = start;
    reporter.notice(fmt::format("keeping the {} that an earlier run packed", describe_bytes(start->bytes)));
}

/// `job` is empty unless it may be resumed.
void write_files(const Source& source, const PackRecipe& recipe, const std::string& job,
                 std::uint64_t least_bytes, const Path& out_dir, Reporter& reporter, Crew& crew) {
    const Path folder = chunks_folder(source, out_dir);
    const CheckpointFile checkpoints{folder / ".terrella-checkpoint", job};
    PackWriting writing{.crew = crew};
    std::optional<AtomicFile> pack;
    if (!job.empty())
        plan_resuming(checkpoints, pack.emplace(folder / pack_file_name, job), writing, reporter);
    for (const Path& place : {out_dir, folder}) remove_abandoned_files(place);
    if (!writing.start) checkpoints.remove();
    require_free_space(folder, least_bytes - std::min(least_bytes, writing.start ? writing.start->bytes : 0));

    if (!pack) pack.emplace(folder / pack_file_name);
    AtomicFile fallback(fallback_path(source, out_dir));
    AtomicFile manifest(folder / manifest_file_name);
    std::vector files{&*pack, &manifest};
    if (!source.is_flat) {
        write_fallback(recipe.terrain, fallback, reporter.stage("Drawing the fallback"));
        files.insert(files.begin(), &fallback);
    }
    writing.progress = reporter.stage("Packing");
    const WrittenPack written = write_pack(recipe, *pack, writing);
    manifest.write(written.manifest_json);
    AtomicFile::commit_together(files);
    checkpoints.remove();

    if (std::error_code ignored; source.is_flat && std::filesystem::remove(fallback.path(), ignored)) {
        reporter.warning(fmt::format("{}: removed, since a flat planet has none", fallback.path().string()));
    }
    warn_of_overflow(recipe, written.overflow, reporter);
    std::string text = "\n";
    for (int level = recipe.layout.coarsest; const std::uint64_t stored : written.stored_by_level) {
        text += describe_level(level++, stored) + '\n';
    }
    text += '\n' + fact("Size", describe_bytes(written.bytes)) + fact("data_version", written.data_version) +
            '\n';
    for (const AtomicFile* file : files) text += file->path().string() + '\n';
    reporter.result(text);
}

}  // namespace

PackRecipe pack_recipe(const Source& source) {
    const PlanetSettings& settings = source.settings;
    const double tolerance_m = settings.tolerance_m.value_or(1) + 0.0;
    Layout layout;
    if (source.pack) {
        layout.tile_res = std::min<std::size_t>(source.pack->layout().tile_res, Layout::max_tile_res);
        layout.finest = source.pack->layout().finest;
    }
    if (settings.tile_res) layout.tile_res = to_size(*settings.tile_res);
    if (settings.nside) layout.finest = std::countr_zero(to_size(*settings.nside));
    if (settings.is_float32.value_or(false)) layout.encoding = Encoding::float32;
    layout.is_sparse = tolerance_m > 0;
    const Manifest manifest{source.id, source.terrain->planet().radius_m,
                            settings.range.value_or(source.range), ""};
    return {*source.terrain, layout, manifest, tolerance_m, source.pack || source.terrain->planet().body};
}

void export_pack(const Source& source, const PackOptions& options, Reporter& reporter, Crew& crew) {
    const PackRecipe recipe = pack_recipe(source);
    const std::string ground = options.resumes ? source.digest() : "";
    const std::string all = options.resumes ? digest_of(digest_of_settings(recipe) + ground) : "";
    crew.require_agreement(all);
    const std::string job = ground.empty() ? "" : all;
    if (!crew.is_leader()) {
        if (!options.only_plans) help_to_write_pack(recipe, crew);
        return;
    }
    const PackEstimate estimate = estimate_pack(recipe, crew.size());
    reporter.result(plan_of(source, recipe, estimate));
    warn_of_settings(source, recipe, reporter);
    if (options.only_plans) return;
    if (options.resumes && job.empty()) {
        reporter.warning(
            "this pack cannot be resumed: its ground comes from a database, or from a file that has changed "
            "since it was read");
    }

    refuse_to_flatten(source, options.out_dir);
    // An estimate should not refuse a job that might fit.
    const std::uint64_t least_bytes = recipe.layout.is_sparse ? estimate.bytes / 4 * 3 : estimate.bytes;
    write_files(source, recipe, job, least_bytes + (source.is_flat ? 0 : fallback_bytes), options.out_dir,
                reporter, crew);
}

}  // namespace terrella
