#include "generate/site_job.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <set>

#include "base/atomic_file.h"
#include "formats/sidecar.h"
#include "image/png.h"
#include "portrait/portrait.h"
#include "site/site_maps.h"
#include "site/site_report.h"
#include "site/site_terrain.h"
#include "sources/sites.h"

namespace terrella {
namespace {

struct WantedPicture {
    CameraPlan camera;
    /// Empty for the usual picture.
    std::string debug;

    [[nodiscard]] std::string file_name() const {
        return camera.name + (debug.empty() ? "" : "." + debug) + ".png";
    }
};

/// With --debug, only the overview unless other cameras are named.
std::vector<WantedPicture> wanted_pictures(const SiteOptions& options, const PicturePlan& plan) {
    if (!options.draws_pictures) return {};
    std::vector<std::string> known, maps;
    for (const CameraPlan& camera : plan.cameras) known.push_back(camera.name);
    for (const std::string& name : options.debug) {
        for (const std::string& map : name.empty() ? debug_maps() : std::vector{name}) {
            require_debug_map(map);
            maps.push_back(map);
        }
    }
    std::vector<std::string> names = options.cameras;
    if (names.empty()) names = maps.empty() ? known : std::vector{known[0]};
    if (maps.empty()) maps.emplace_back();

    std::vector<WantedPicture> wanted;
    for (const std::string& name : names) {
        const auto camera = std::ranges::find(plan.cameras, name, &CameraPlan::name);
        if (camera == plan.cameras.end()) {
            throw UsageError(fmt::format("--camera: {} has none called \"{}\"; choose from {}",
                                         options.recipe.string(), name, fmt::join(known, ", ")));
        }
        for (const std::string& map : maps) wanted.push_back({*camera, map});
    }
    return wanted;
}

/// Keeps a folder's report true of the files in it, even if the job is cut short.
class SiteFolder {
public:
    SiteFolder(Path folder, const BuiltSite& site, Reporter& reporter)
        : folder_(std::move(folder)), site_(site), reporter_(reporter) {}

    /// What an earlier run made of the same inputs still holds. What it made of others would mislead.
    void clear_stale_files(const std::set<std::string>& fresh, std::span<const WantedPicture> coming) {
        const EarlierRun earlier = earlier_run_in(folder_);
        std::error_code ignored;
        for (const std::string& name : earlier.files) {
            const Path file = folder_ / name;
            if (fresh.contains(name) || !std::filesystem::is_regular_file(file, ignored)) continue;
            if (earlier.inputs == site_.recipe.inputs.all) {
                names_.insert(name);
            } else if (!site_.recipe.reads(file) && std::filesystem::remove(file, ignored) &&
                       std::ranges::count(coming, name, &WantedPicture::file_name) == 0) {
                reporter_.notice("Removed " + file.string() + ", which showed an earlier recipe");
            }
        }
    }

    void add(const std::set<std::string>& names) {
        names_.insert(names.begin(), names.end());
        write_text(folder_ / report_file_name, report_json(site_, {names_.begin(), names_.end()}));
        for (const std::string& name : names) reporter_.result((folder_ / name).string() + '\n');
    }

private:
    Path folder_;
    const BuiltSite& site_;
    Reporter& reporter_;
    std::set<std::string> names_;
};

std::set<std::string> write_maps_and_features(const BuiltSite& site, const Path& out_dir, StageCache& cache,
                                              Reporter& reporter) {
    const std::vector<std::string> maps = write_maps(site, out_dir, cache, reporter.stage("Writing maps"));
    write_text(out_dir / features_file_name, features_json(site));
    std::set<std::string> names(maps.begin(), maps.end());
    names.emplace(features_file_name);
    return names;
}

void draw_pictures(const std::shared_ptr<const BuiltSite>& site, std::span<const WantedPicture> wanted,
                   const Path& out_dir, SiteFolder& folder, Reporter& reporter) {
    if (wanted.empty()) return;
    const SitePortraits portraits(site, site_terrain(site));
    for (const WantedPicture& one : wanted) {
        const Picture picture = portraits.picture(one.camera, one.debug, reporter);
        write_png(picture, out_dir / one.file_name(), reporter.stage("Drawing " + one.file_name()));
        folder.add({one.file_name()});
    }
}

}  // namespace

void make_site(const SiteOptions& options, Reporter& reporter) {
    const Path& out_dir = options.out_dir;
    SiteBuilder builder =
        site_builder(options.uses_cache ? cache_folder(out_dir / ".cache") : Path(), reporter);
    Recipe recipe = builder.read(options.recipe);
    const std::vector<WantedPicture> wanted = wanted_pictures(options, recipe.pictures);
    for (const WantedPicture& one : wanted) recipe.require_unused(out_dir / one.file_name());
    if (is_sidecar(out_dir / features_file_name)) {
        throw Error(fmt::format(
            "{}: holds an export for an engine, whose {} would be replaced; choose another --out-dir",
            out_dir.string(), features_file_name));
    }
    const std::uintmax_t bytes = map_bytes(recipe.frame().grid);
    reporter.will_write(bytes);
    require_free_space(out_dir, bytes);
    make_folder(out_dir);
    remove_abandoned_files(out_dir);

    BuiltSite built = builder.build(std::move(recipe));
    const std::set<std::string> written = write_maps_and_features(built, out_dir, builder.cache(), reporter);
    const auto site = only_for_pictures(std::move(built));
    SiteFolder folder(out_dir, *site, reporter);
    folder.clear_stale_files(written, wanted);
    folder.add(written);
    draw_pictures(site, wanted, out_dir, folder, reporter);
    reporter.result((out_dir / report_file_name).string() + '\n');
}

}  // namespace terrella
