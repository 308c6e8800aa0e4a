#include "generate/generate.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "base/atomic_file.h"
#include "base/memory.h"
#include "base/numbers.h"
#include "base/parallel.h"
#include "generate/ledger.h"
#include "generate/maker.h"
#include "image/png.h"
#include "site/digest.h"

namespace terrella {
namespace {

void announce(const Outcome& outcome, Reporter& reporter) {
    if (!outcome.why_skipped.empty()) reporter.notice(outcome.id + ": skipped: " + outcome.why_skipped);
    for (const std::string& notice : outcome.notices) reporter.notice(notice);
    for (const std::string& warning : outcome.warnings) reporter.warning(outcome.id + ": " + warning);
    for (const std::string& error : outcome.errors) reporter.error(error);
    for (const Path& file : outcome.files) reporter.result(file.string() + '\n');
}

class Run {
public:
    Run(const GenerateOptions& options, Reporter& reporter)
        : options_(options),
          reporter_(reporter),
          maker_(options),
          batch_(read_batch(options, reporter)),
          ledger_(options.out_dir),
          portraits_(batch_.sheets.size()),
          keeps_sheet_(batch_.sheets.size()) {
        report_.errors = batch_.errors;
        for (const Job& job : batch_.jobs)
            report_.bodies.push_back(
                {job.entry.id, {}, job.entry.warnings, job.entry.errors, job.entry.why_skipped});
    }

    bool run() {
        if (batch_.jobs.empty() && !batch_.errors.empty()) return false;
        if (options_.resumes) keep_finished();
        const std::size_t body_count = to_size(std::ranges::count_if(batch_.jobs, &Job::is_to_be_made));
        const std::size_t kept = to_size(std::ranges::count_if(report_.bodies, &Outcome::is_kept));
        reporter_.will_write((body_count - kept) * maker_.bytes_per_body());
        require_free_space(options_.out_dir, (body_count - kept) * maker_.bytes_per_body());
        make_folder(options_.out_dir);
        remove_abandoned_files(options_.out_dir);

        make_all(body_count);
        reporter_.result(write_report(report_, options_.out_dir).string() + '\n');
        ledger_.close();

        const auto count = [&](std::string_view status) {
            return to_size(std::ranges::count(report_.bodies, status, &Outcome::status));
        };
        if (report_.bodies.size() > 1 || kept > 0) {
            reporter_.notice(fmt::format("{} made, {}{} skipped, {} failed",
                                         count("ok") - std::min(kept, count("ok")),
                                         options_.resumes ? fmt::format("{} unchanged, ", kept) : "",
                                         count("skipped"), count("failed")));
        }
        return report_.errors.empty() && count("failed") == 0;
    }

private:
    void keep_finished() {
        ledger_.recall();
        parallel_runs(batch_.jobs.size(), 1, [&](std::size_t index, std::size_t) {
            const Job& job = batch_.jobs[index];
            const std::string stamp = job.is_to_be_made() ? maker_.stamp_of(job) : "";
            if (const std::vector<std::string>* warnings = ledger_.find(stamp))
                report_.bodies[index] = {job.entry.id, maker_.files_of(job), *warnings, {}, {}, {}, true,
                                         stamp};
        });
        for (std::size_t sheet = 0; sheet < batch_.sheets.size(); ++sheet)
            keeps_sheet_[sheet] = ledger_.find(stamp_of(batch_.sheets[sheet])) != nullptr;
    }

    /// Empty unless it and all its bodies have been made.
    [[nodiscard]] std::string stamp_of(const SheetPlan& sheet) const {
        std::string all;
        for (const std::size_t member : sheet.members) {
            if (report_.bodies[member].stamp.empty()) return {};
            all += report_.bodies[member].stamp;
        }
        std::error_code ignored;
        return std::filesystem::is_regular_file(sheet.path, ignored)
                   ? digest_of(all + digest_of_file(sheet.path))
                   : "";
    }

    void make_all(std::size_t body_count) {
        const bool is_batch = body_count > 1;
        const Progress progress = is_batch ? reporter_.stage("Making worlds") : Progress();
        const StartStage stage = [&](const std::string& label) {
            return is_batch ? Progress() : reporter_.stage(label);
        };

        std::size_t done = 0;
        const auto make = [&](std::size_t index) -> std::function<void()> {
            const Job& job = batch_.jobs[index];
            const bool needs_portrait = job.sheet && !keeps_sheet_[*job.sheet];
            std::optional<Portrait> portrait;
            if (job.is_to_be_made() && (!report_.bodies[index].is_kept || needs_portrait))
                maker_.make(job, stage, report_.bodies[index], portrait);
            return [&, index, portrait = std::move(portrait)] {
                finish(index, portrait, is_batch);
                const bool counts = batch_.jobs[index].is_to_be_made();
                if (counts) ++done;
                if (progress && (counts || done < body_count)) progress(done, body_count);
            };
        };
        if (is_batch && maker_.bodies_at_once() > 1) {
            parallel_in_order(batch_.jobs.size(), maker_.bodies_at_once(), make);
        } else {
            // Outside a pipeline, this thread is free to help with the body's own loops.
            for (std::size_t index = 0; index < batch_.jobs.size(); ++index) make(index)();
        }
    }

    void finish(std::size_t index, const std::optional<Portrait>& portrait, bool is_batch) {
        const Outcome& outcome = report_.bodies[index];
        if (is_batch && !outcome.stamp.empty()) ledger_.note(outcome.stamp, outcome.warnings);
        announce(outcome, reporter_);
        if (const std::optional<std::size_t> sheet = batch_.jobs[index].sheet) {
            if (portrait) portraits_[*sheet].push_back(*portrait);
            if (index == batch_.sheets[*sheet].members.back()) finish_sheet(*sheet);
        }
        release_excess_memory();
    }

    void finish_sheet(std::size_t sheet) {
        const SheetPlan& plan = batch_.sheets[sheet];
        if (!keeps_sheet_[sheet]) {
            if (portraits_[sheet].empty()) return;
            try {
                write_png(system_sheet(std::exchange(portraits_[sheet], {}), plan.title), plan.path);
            } catch (const Error& error) {
                return reporter_.error(report_.errors.emplace_back(error.what()));
            }
        }
        report_.sheets.push_back({plan.path, stamp_of(plan)});
        ledger_.note(report_.sheets.back().stamp, {});
        reporter_.result(plan.path.string() + '\n');
    }

    const GenerateOptions& options_;
    Reporter& reporter_;
    const Maker maker_;
    const Batch batch_;
    Ledger ledger_;
    Report report_;
    /// Both are by sheet.
    std::vector<std::vector<Portrait>> portraits_;
    std::vector<bool> keeps_sheet_;
};

}  // namespace

bool generate(const GenerateOptions& options, Reporter& reporter) {
    return Run(options, reporter).run();
}

}  // namespace terrella
