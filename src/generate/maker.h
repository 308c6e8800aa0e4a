#pragma once

#include "generate/batch.h"
#include "generate/report.h"
#include "render/globe.h"
#include "render/map.h"
#include "sources/body_reporter.h"
#include "world/world.h"

namespace terrella {

/// Makes any one body as the options ask.
class Maker {
public:
    explicit Maker(const GenerateOptions& options);

    [[nodiscard]] std::uintmax_t bytes_per_body() const;
    [[nodiscard]] std::size_t bodies_at_once() const;

    /// Stands for the release and for the options that shape every body's files.
    [[nodiscard]] std::string settings() const;

    /// In the order in which they are reported.
    [[nodiscard]] std::vector<Path> files_of(const Job& job) const;

    /// Stands for the job's definition, its inputs, the settings, and its files as they now are on disk. It
    /// is empty if one of those cannot be read.
    [[nodiscard]] std::string stamp_of(const Job& job) const;

    /// A failure becomes an error of the outcome. If that `is_kept`, no file is written. `then` is shown the
    /// terrain once the outcome has its stamp.
    void make(const Job& job, const StartStage& stage, Outcome& outcome,
              const std::function<void(const Terrain&)>& then) const;

private:
    [[nodiscard]] std::string stamp_of(const Job& job, const std::string& inputs) const;
    [[nodiscard]] Path named(const Job& job, const char* suffix) const;
    [[nodiscard]] Path map_path(const Job& job) const;
    [[nodiscard]] Path globe_path(const Job& job) const;
    [[nodiscard]] WorldGrids grids_of(const Job& job, Reporter& reporter) const;
    std::unique_ptr<Terrain> write_files(WorldGrids grids, const Job& job, Reporter& reporter,
                                         std::vector<Path>& written) const;

    const GenerateOptions& options_;
    int nside_;
    MapOptions map_;
    GlobeOptions globe_;
};

}  // namespace terrella
