#include "generate/sheets.h"

#include <cstring>
#include <map>

#include "base/atomic_file.h"
#include "base/bytes.h"
#include "base/digest.h"
#include "image/png.h"

namespace terrella {

Path Sheets::portrait_path(const Job& job) const {
    return folder_ / (".terrella-portrait-" + digest_of(job.stem));
}

void Sheets::save_portrait(const Job& job, const std::string& stamp, const Terrain& terrain) const {
    Portrait portrait(*job.entry.body);
    portrait.paint(terrain);
    AtomicFile file(portrait_path(job));
    file.write(stamp);
    file.write(bytes_of(portrait.globe.pixels));
    file.commit();
}

std::optional<OpenFile> Sheets::portrait_file(const Job& job, const std::string& stamp) const {
    std::optional<OpenFile> file = OpenFile::open(portrait_path(job));
    if (!file || file->state().size != stamp.size() + Portrait::bytes_for(*job.entry.body) ||
        file->read(0, stamp.size()) != stamp)
        return {};
    return file;
}

bool Sheets::has_portrait(const Job& job, const std::string& stamp) const {
    return portrait_file(job, stamp).has_value();
}

std::optional<Portrait> Sheets::load_portrait(const Job& job, const std::string& stamp) const {
    const std::optional<OpenFile> file = portrait_file(job, stamp);
    if (!file) return {};
    const std::optional<std::string> pixels = file->read(stamp.size(), Portrait::bytes_for(*job.entry.body));
    if (!pixels) return {};
    Portrait portrait(*job.entry.body);
    std::memcpy(portrait.globe.pixels.data(), pixels->data(), pixels->size());
    return portrait;
}

std::string Sheets::stamp_of(const SheetPlan& plan, const StampOf& stamp_of_job) {
    std::string all = digest_of_files({&plan.path, 1});
    if (all.empty()) return {};
    for (const std::size_t member : plan.members) {
        const std::string stamp = stamp_of_job(member);
        if (stamp.empty()) return {};
        all += stamp;
    }
    return digest_of(all);
}

Outcome Sheets::draw(const SheetPlan& plan, const StampOf& stamp_of_job, bool waits_for_all) const {
    Outcome outcome;
    try {
        std::vector<Portrait> portraits;
        std::map<std::size_t, std::string> stamps;
        for (const std::size_t member : plan.members) {
            stamps[member] = stamp_of_job(member);
            if (std::optional<Portrait> portrait = load_portrait(batch_.jobs[member], stamps[member])) {
                portraits.push_back(std::move(*portrait));
            } else if (waits_for_all) {
                return outcome;
            }
        }
        if (portraits.empty()) return outcome;
        const bool is_whole = portraits.size() == plan.members.size();
        write_png(system_sheet(std::move(portraits), plan.title), plan.path);
        outcome.files = {plan.path};
        if (is_whole) outcome.stamp = stamp_of(plan, [&](std::size_t member) { return stamps[member]; });
    } catch (const Error& error) {
        outcome.errors.emplace_back(error.what());
    }
    std::error_code ignored;
    for (const std::size_t member : plan.members)
        std::filesystem::remove(portrait_path(batch_.jobs[member]), ignored);
    return outcome;
}

}  // namespace terrella
