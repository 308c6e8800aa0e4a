#include "generate/batch.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

#include "base/unicode.h"
#include "generate/bodies.h"
#include "generate/file_stems.h"
#include "settlements/sidecar.h"
#include "world/world_file.h"

namespace terrella {
namespace {

/// More would be too small to see, and their globes would all be held in memory.
constexpr std::size_t most_on_a_sheet = 500;

Catalogue read_world_files(const GenerateOptions& options, std::vector<Path>& readable, Reporter& reporter) {
    Catalogue catalogue;
    for (const Path& input : options.inputs) {
        if (!is_world_file(input)) throw UsageError("world files cannot be mixed with other inputs");
        options.refuse_for(input.string(), "a world file");
        if (options.saves_grids) {
            throw UsageError(fmt::format("--save-grids: {} is a world file already", input.string()));
        }
        try {
            const Body body = load_world_body(input);
            catalogue.entries.push_back({body.id, body, {}, {}, {}});
            readable.push_back(input);
        } catch (const Error& error) {
            reporter.error(catalogue.errors.emplace_back(error.what()));
        }
    }
    return catalogue;
}

void check_named_outputs(const GenerateOptions& options, const Batch& batch) {
    const auto wanted = std::count_if(batch.jobs.begin(), batch.jobs.end(),
                                      [](const Job& job) { return job.entry.why_skipped.empty(); });
    if ((options.map_path || options.globe_path) && wanted > 1) {
        throw UsageError(fmt::format("{} needs a single body, and there are {}; choose one with --body",
                                     options.map_path ? "--output" : "--globe-output", wanted));
    }
    const auto place = [](const Path& path) { return std::filesystem::absolute(path).lexically_normal(); };
    if (options.map_path && options.globe_path && place(*options.map_path) == place(*options.globe_path)) {
        throw UsageError("--output and --globe-output name the same file");
    }
}

/// A sheet is named after its page, unless that has several systems.
void plan_sheets(Batch& batch, const Path& out_dir) {
    std::map<Path, std::map<std::string, std::vector<std::size_t>>> systems_of_page;
    for (std::size_t index = 0; index < batch.jobs.size(); ++index) {
        const Entry& entry = batch.jobs[index].entry;
        if (entry.body && !entry.page.empty())
            systems_of_page[entry.page][entry.body->system].push_back(index);
    }
    std::set<std::string> taken;
    for (const auto& [page, systems] : systems_of_page) {
        for (const auto& [system, members] : systems) {
            if (members.size() < 2 || members.size() > most_on_a_sheet) continue;
            const std::string name =
                safe_file_name(systems.size() > 1 && !system.empty() ? system : page.stem().string());
            std::string stem = name;
            for (int count = 2; !taken.insert(case_folded(stem)).second; ++count)
                stem = fmt::format("{}~{}", name, count);
            for (const std::size_t member : members) batch.jobs[member].sheet = batch.sheets.size();
            batch.sheets.push_back(
                {out_dir / (stem + "_system.png"), system.empty() ? "System" : system, members});
        }
    }
}

/// Like cards, so that each shard gets bodies of all kinds. Rows that give no body are dealt apart.
void deal_to_shards(Batch& batch, BatchShard shard) {
    std::size_t bodies = 0;
    std::size_t others = 0;
    for (Job& job : batch.jobs)
        job.is_own = ++(job.entry.body ? bodies : others) % shard.count == shard.number % shard.count;
}

}  // namespace

Batch read_batch(const GenerateOptions& options, Reporter& reporter) {
    std::vector<Path> world_files;
    Catalogue catalogue = std::any_of(options.inputs.begin(), options.inputs.end(), is_world_file)
                              ? read_world_files(options, world_files, reporter)
                              : read_bodies(options.inputs, options, reporter);
    const std::vector<std::string> stems = assign_file_stems(catalogue.entries);
    Batch batch{{}, {}, catalogue.errors};
    for (std::size_t i = 0; i < stems.size(); ++i) {
        batch.jobs.push_back({catalogue.entries[i], stems[i], {}});
        if (!world_files.empty()) batch.jobs.back().world_file = world_files[i];
    }
    check_named_outputs(options, batch);
    plan_sheets(batch, options.out_dir);
    if (options.shard) deal_to_shards(batch, *options.shard);
    return batch;
}

std::vector<Path> sidecars_of(const Job& job, const GenerateOptions& options) {
    std::set<Path> places{sidecar_path(options.out_dir, job.stem)};
    if (job.world_file || !job.entry.page.empty()) {
        places.insert(sidecar_of(job.world_file.value_or(job.entry.page), job.entry.id).path);
    } else {
        for (const Path& input : options.inputs) places.insert(sidecar_path(input.parent_path(), job.stem));
    }
    std::vector<Path> sidecars;
    std::error_code ignored;
    for (const Path& place : places) {
        const auto is_same = [&](const Path& other) {
            return std::filesystem::equivalent(place, other, ignored);
        };
        if (std::filesystem::exists(place, ignored) && std::ranges::none_of(sidecars, is_same))
            sidecars.push_back(place);
    }
    return sidecars;
}

}  // namespace terrella
