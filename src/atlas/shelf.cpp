#include "atlas/shelf.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "atlas/folder_search.h"
#include "base/secrets.h"
#include "base/text.h"
#include "site/site_report.h"
#include "world/world_file.h"

namespace terrella {
namespace {

void keep_only(const std::string& wanted, const Path& source, std::span<const Path> included,
               Listing& listing) {
    std::erase_if(listing.bodies, [&](const SharedBody& listed) {
        return lower(listed->id) != lower(wanted) && lower(listed->name()) != lower(wanted) &&
               std::ranges::count(included, listed->file) == 0;
    });
    if (listing.bodies.empty()) {
        listing.problems.push_back(
            fmt::format("{}: has no body \"{}\"; leave out --body to see them all", source.string(), wanted));
    }
}

}  // namespace

Shelf::Shelf(AtlasOptions options, OpenBodies& bodies) : options_(std::move(options)), bodies_(bodies) {
    const Path& source = options_.source;
    std::error_code ignored;
    const bool is_directory = std::filesystem::is_directory(source, ignored);
    // A folder may be one pack, or one file geodatabase.
    is_folder_ = is_directory && (names_bodies(source) || sources_under(source).size() > 1);
    folder_ = is_folder_ ? source : source.parent_path();
    if (!is_directory && !names_database(source.string())) require_readable(source);
    if (!is_folder_ && (names_bodies(source) || is_world_file(source))) {
        refuse_flag(options_.settings.radius_m.has_value(), "--radius-m", "rasters, contours and packs",
                    source.string(), "a simulated world");
    }
    current();
}

bool Shelf::report(Reporter& reporter, bool tells_of_packs) const {
    const auto listing = last();
    std::vector<std::string> faults = listing->problems;
    bool has_none = true;
    for (const SharedBody& listed : listing->bodies) {
        has_none &= !listed->error.empty();
        if (!listed->error.empty() && (tells_of_packs || !is_folder_ || listed->kind != "pack"))
            faults.push_back(listed->error);
    }
    const std::string source = options_.source.string();
    if (has_none && (!is_folder_ || options_.body_id)) {
        throw Error(faults.empty() ? source + ": has no bodies to show"
                                   : fmt::format("{}", fmt::join(faults, "\n")));
    }
    if (listing->bodies.empty() && !earlier_run_in(source).inputs.empty())
        throw Error(source + ": holds a site's maps; to fly round the site, name its recipe instead");
    if (!is_folder_ && listing->bodies.front()->kind == "site")
        site_builder(cache_folder(user_cache_folder()), reporter).read(source);
    for (const std::string& fault : faults) reporter.warning(fault);
    return !listing->bodies.empty();
}

std::vector<ListedFile> Shelf::files() const {
    std::vector<ListedFile> all;
    for (const Path& path : is_folder_ ? sources_under(options_.source) : std::vector{options_.source}) {
        if (std::ranges::count(included_, path) == 0) all.push_back({path, options_, is_folder_});
    }
    SourceOptions plain;
    plain.nside = options_.nside;
    std::error_code ignored;
    for (const Path& path : included_) {
        if (std::filesystem::exists(path, ignored)) all.push_back({path, plain, true});
    }
    return all;
}

std::shared_ptr<const Listing> Shelf::last() const {
    const std::scoped_lock lock(mutex_);
    return listing_;
}

std::shared_ptr<const Listing> Shelf::current() {
    const std::scoped_lock reading(reading_);
    const std::vector<ListedFile> all = files();
    std::vector<Path> paths(all.size());
    std::ranges::transform(all, paths.begin(), &ListedFile::path);
    if (listing_ && paths == paths_read_ && stamps_.is_current() &&
        std::ranges::all_of(listing_->bodies,
                            [](const SharedBody& listed) { return listed->stamps.is_current(); }))
        return listing_;

    FileStamps stamps;
    for (const Path& path : paths) stamps.add(path);
    Listing listing = list_files(all, [&](ListedBody& listed) {
        const auto body = bodies_.open(listed);
        listed.id = body->source().id;
        listed.kind = body->source().kind;
        listed.radius_m = body->planet().radius_m;
    });
    if (options_.body_id) keep_only(*options_.body_id, options_.source, included_, listing);
    stamps_ = std::move(stamps);
    paths_read_ = std::move(paths);
    const std::scoped_lock lock(mutex_);
    return listing_ = std::make_shared<const Listing>(std::move(listing));
}

void Shelf::include(const Path& definition) {
    const std::scoped_lock reading(reading_);
    if (std::ranges::count(included_, definition) == 0) included_.push_back(definition);
}

}  // namespace terrella
