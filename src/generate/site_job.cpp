#include "generate/site_job.h"

#include <set>

#include "base/atomic_file.h"
#include "site/site_maps.h"
#include "site/site_report.h"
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

}  // namespace

void make_site(const SiteOptions& options, Reporter& reporter) {
    const Path& out_dir = options.out_dir;
    SiteBuilder builder =
        site_builder(options.uses_cache ? cache_folder(out_dir / ".cache") : Path(), reporter);
    Recipe recipe = builder.read(options.recipe);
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
    folder.settle(earlier_run_in(out_dir));
    folder.write_report();
    reporter.result((out_dir / report_file_name).string() + '\n');
}

}  // namespace terrella
