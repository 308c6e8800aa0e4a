#include "generate/site_job.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <set>

#include "base/atomic_file.h"
#include "image/png.h"
#include "portrait/portrait.h"
#include "site/site_maps.h"
#include "site/site_report.h"
#include "site/site_terrain.h"
#include "sources/sites.h"

namespace terrella {
namespace {

/// Keeps a folder's report true of the files in it.
class SiteFolder {
public:
    SiteFolder(Path folder, const BuiltSite& site, Reporter& reporter)
        : folder_(std::move(folder)), site_(site), reporter_(reporter) {}

    void add(const std::string& name) {
        names_.insert(name);
        reporter_.result((folder_ / name).string() + '\n');
    }

    /// What an earlier run made of the same inputs still holds. What it made of others would mislead.
    void settle(const EarlierRun& earlier) {
        std::error_code ignored;
        for (const std::string& name : earlier.files) {
            if (names_.contains(name) || !std::filesystem::is_regular_file(folder_ / name, ignored)) continue;
            if (earlier.inputs == site_.recipe.inputs.all) {
                names_.insert(name);
            } else if (std::filesystem::remove(folder_ / name, ignored)) {
                reporter_.notice("Removed " + (folder_ / name).string() + ", which showed an earlier recipe");
            }
        }
    }

    void write_report() const {
        write_text(folder_ / report_file_name, report_json(site_, {names_.begin(), names_.end()}));
    }

private:
    Path folder_;
    const BuiltSite& site_;
    Reporter& reporter_;
    std::set<std::string> names_;
};

struct WantedPicture {
    CameraPlan camera;
    /// Empty for the usual picture.
    std::string debug;
};

/// With --debug, only the overview unless other cameras are named.
std::vector<WantedPicture> wanted_pictures(const SiteOptions& options, const PicturePlan& plan) {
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

}  // namespace

void make_site(const SiteOptions& options, Reporter& reporter) {
    const Path& out_dir = options.out_dir;
    SiteBuilder builder =
        site_builder(options.uses_cache ? cache_folder(out_dir / ".cache") : Path(), reporter);
    Recipe recipe = builder.read(options.recipe);
    const std::vector<WantedPicture> wanted = wanted_pictures(options, recipe.pictures);
    const std::uintmax_t bytes = map_bytes(recipe.frame().grid);
    reporter.will_write(bytes);
    require_free_space(out_dir, bytes);
    make_folder(out_dir);
    remove_abandoned_files(out_dir);

    const auto site = std::make_shared<const BuiltSite>(builder.build(std::move(recipe)));
    SiteFolder folder(out_dir, *site, reporter);
    for (const std::string& name : write_maps(*site, out_dir, reporter.stage("Writing maps")))
        folder.add(name);
    write_text(out_dir / features_file_name, features_json(*site));
    folder.add(std::string(features_file_name));
    if (options.draws_pictures) {
        const SitePortraits portraits(site, site_terrain(site));
        for (const auto& [camera, debug] : wanted) {
            const std::string name = camera.name + (debug.empty() ? "" : "." + debug) + ".png";
            const Picture picture = portraits.picture(camera, debug, reporter);
            write_png(picture, out_dir / name, reporter.stage("Drawing " + name));
            folder.add(name);
        }
    }
    folder.settle(earlier_run_in(out_dir));
    folder.write_report();
    reporter.result((out_dir / report_file_name).string() + '\n');
}

}  // namespace terrella
