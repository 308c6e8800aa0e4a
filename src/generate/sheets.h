#pragma once

#include "base/open_file.h"
#include "generate/batch.h"
#include "generate/report.h"
#include "render/system_sheet.h"

namespace terrella {

/// The pictures of whole systems. A body's portrait waits for the others in a hidden file, so that any
/// process can draw the sheet, and a run that is cut short loses none.
class Sheets {
public:
    /// One for each of the batch's jobs, as `Maker::stamp_of` gives it.
    using StampOf = std::function<std::string(std::size_t)>;

    Sheets(const Batch& batch, Path folder) : batch_(batch), folder_(std::move(folder)) {}

    void save_portrait(const Job& job, const std::string& stamp, const Terrain& terrain) const;
    [[nodiscard]] bool has_portrait(const Job& job, const std::string& stamp) const;

    /// Stands for the sheet as it now is on disk, and for all its bodies. Empty if any of them has no stamp.
    [[nodiscard]] static std::string stamp_of(const SheetPlan& plan, const StampOf& stamp_of_job);

    /// From the portraits that are there, which it then removes. If one is missing, the sheet has no stamp;
    /// or, if it `waits_for_all`, it is left to whoever makes the last.
    [[nodiscard]] Outcome draw(const SheetPlan& plan, const StampOf& stamp_of_job, bool waits_for_all) const;

private:
    [[nodiscard]] Path portrait_path(const Job& job) const;
    /// If it was saved with this stamp.
    [[nodiscard]] std::optional<OpenFile> portrait_file(const Job& job, const std::string& stamp) const;
    [[nodiscard]] std::optional<Portrait> load_portrait(const Job& job, const std::string& stamp) const;

    const Batch& batch_;
    Path folder_;
};

}  // namespace terrella
