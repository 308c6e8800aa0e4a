#include "serve/pack_shelf.h"

#include <fmt/format.h>

namespace terrella {
namespace {

namespace fs = std::filesystem;

/// Each holds on to the disk space of a file that may have been replaced.
constexpr std::size_t kept_versions = 3;

}  // namespace

PackShelf::PackShelf(const Path& path, std::optional<std::string> planet, Reporter& reporter)
    : single_pack_(find_pack(path)), reporter_(reporter) {
    if (single_pack_) {
        planet_ = std::move(planet);
        require_readable(*single_pack_);
        std::optional<OpenFile> file = OpenFile::open(*single_pack_);
        if (!file) throw Error(single_pack_->string() + ": is not a plain file");
        const auto pack = std::make_shared<ServedPack>(*single_pack_, std::move(*file), planet_);
        sightings_[*single_pack_] = {pack->state(), pack};
    } else {
        folder_ = fs::canonical(path);
    }
    refresh();
}

std::shared_ptr<const PackShelf::Contents> PackShelf::contents() const {
    const std::lock_guard lock(swapping_);
    return contents_;
}

std::shared_ptr<const PackShelf::Contents> PackShelf::refresh() {
    const std::lock_guard lock(refreshing_);
    const auto next = std::make_shared<Contents>(Contents{{}, contents_->kept});
    for (auto& [planet, versions] : next->kept)
        std::erase_if(versions, [](const Version& version) { return !version.pack->is_intact(); });
    std::map<Path, Sighting> sightings;
    for (const Path& path : candidates()) {
        const Sighting& sighting = sightings[path] = look_at(path);
        if (sighting.pack) shelve(sighting.pack, *next);
    }
    sightings_ = std::move(sightings);
    const std::lock_guard swap(swapping_);
    return contents_ = next;
}

std::vector<Path> PackShelf::candidates() const {
    if (single_pack_) return {*single_pack_};
    std::vector<Path> paths;
    std::error_code ignored;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder_, ignored)) {
        if (entry.path().filename().string().starts_with('.')) continue;
        if (entry.is_directory(ignored)) {
            paths.push_back(entry.path() / pack_file_name);
        } else if (extension_of(entry.path()) == ".pack") {
            paths.push_back(entry.path());
        }
    }
    std::ranges::sort(paths);
    return paths;
}

PackShelf::Sighting PackShelf::look_at(const Path& path) {
    Sighting sighting = sightings_[path];
    if (sighting.pack && !sighting.pack->is_intact()) sighting.pack = nullptr;
    try {
        std::optional<OpenFile> file =
            single_pack_ ? OpenFile::open(path) : OpenFile::open_without_links(path);
        if (!file) {
            std::error_code ignored;
            if (!single_pack_ && fs::is_regular_file(path, ignored))
                warn_once(path.string() +
                          ": is not served, since links are not followed; serve it by itself");
            return {};
        }
        if (file->state() == sighting.state) return sighting;
        sighting.state = file->state();
        sighting.pack = std::make_shared<ServedPack>(path, std::move(*file), planet_);
    } catch (const Error& error) {
        warn_once(error.what());
    }
    return sighting;
}

void PackShelf::shelve(const std::shared_ptr<const ServedPack>& pack, Contents& next) {
    const PackVersion& version = pack->version();
    const auto [place, is_first] = next.current.emplace(version.planet(), Version{version.version(), pack});
    Version& current = place->second;
    if (!is_first) {
        return warn_once(fmt::format("{}: is not served, since {} is also of the planet {}",
                                     version.pack().path().string(),
                                     current.pack->version().pack().path().string(), version.planet()));
    }
    const auto before = contents_->current.find(version.planet());
    if (before != contents_->current.end() && before->second.pack == pack) {
        current = before->second;
        return;
    }
    // Without a data_version, a second export would mix its tiles with the first one's.
    if (!version.has_data_version() && next.kept.contains(version.planet()))
        current.name += fmt::format("-{:x}", pack->state().modified_ns);
    std::vector<Version>& kept = next.kept[version.planet()];
    std::erase_if(kept, [&](const Version& old) { return old.name == current.name; });
    kept.insert(kept.begin(), current);
    if (kept.size() > kept_versions) kept.pop_back();
    reporter_.notice(fmt::format("{} is at version {}", version.planet(), current.name));
}

void PackShelf::warn_once(const std::string& message) {
    if (warnings_.insert(message).second) reporter_.warning(message);
}

}  // namespace terrella
