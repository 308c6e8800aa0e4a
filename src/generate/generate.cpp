#include "generate/generate.h"

#include <fmt/format.h>

#include <algorithm>
#include <sstream>

#include "base/atomic_file.h"
#include "base/bytes.h"
#include "base/digest.h"
#include "base/memory.h"
#include "base/numbers.h"
#include "base/parallel.h"
#include "body/definition.h"
#include "generate/ledger.h"
#include "generate/maker.h"
#include "generate/sheets.h"

namespace terrella {
namespace {

void announce(const Outcome& outcome, Reporter& reporter) {
    if (!outcome.why_skipped.empty()) reporter.notice(outcome.id + ": skipped: " + outcome.why_skipped);
    for (const std::string& notice : outcome.notices) reporter.notice(notice);
    for (const std::string& warning : outcome.warnings) reporter.warning(outcome.id + ": " + warning);
    for (const std::string& error : outcome.errors) reporter.error(error);
    for (const Path& file : outcome.files) reporter.result(file.string() + '\n');
}

/// Each step is dealt out to the crew, and only the leader learns what came of it.
class Run {
public:
    Run(const GenerateOptions& options, Reporter& reporter, Crew& crew)
        : options_(options),
          reporter_(reporter),
          crew_(crew),
          maker_(options),
          batch_(read_batch(options, reporter)),
          sheets_(batch_, options.out_dir),
          ledger_(options.out_dir, options.shard, crew.rank()),
          kept_bodies_(batch_.jobs.size()),
          kept_sheets_(batch_.sheets.size()) {
        report_.errors = batch_.errors;
    }

    bool run() {
        if (crew_.size() > 1) crew_.require_agreement(digest_of_batch());
        if (batch_.jobs.empty() && !batch_.errors.empty()) return false;
        if (options_.resumes) keep_finished();
        if (crew_.is_leader()) prepare_folder();
        make_bodies();
        draw_sheets();
        return !crew_.is_leader() || finish();
    }

private:
    [[nodiscard]] std::string digest_of_batch() const {
        std::string all =
            fmt::format("{} {} {}", digest_of_program(), maker_.settings(), options_.saves_grids);
        for (const Job& job : batch_.jobs)
            all += digest_of(job.entry.body ? definition_json(*job.entry.body) : job.entry.id);
        return digest_of(all);
    }

    /// From the files on disk.
    [[nodiscard]] Sheets::StampOf stamp_of_job() const {
        return [this](std::size_t index) {
            return kept_bodies_[index].empty() ? maker_.stamp_of(batch_.jobs[index]) : kept_bodies_[index];
        };
    }

    [[nodiscard]] bool has_own_member(const SheetPlan& sheet) const {
        return std::ranges::any_of(sheet.members,
                                   [&](std::size_t member) { return batch_.jobs[member].is_own; });
    }

    void keep_finished() {
        if (crew_.is_leader()) ledger_.recall();
        kept_bodies_ = keep(batch_.jobs.size(), [&](std::size_t index) {
            return batch_.jobs[index].is_to_be_made() ? maker_.stamp_of(batch_.jobs[index]) : "";
        });
        kept_sheets_ = keep(batch_.sheets.size(), [&](std::size_t index) {
            const SheetPlan& sheet = batch_.sheets[index];
            return has_own_member(sheet) ? Sheets::stamp_of(sheet, stamp_of_job()) : "";
        });
    }

    /// Tells everyone the stamps that are in the ledger. The others are left empty.
    std::vector<std::string> keep(std::size_t count, const Sheets::StampOf& stamp_of) {
        constexpr std::size_t most_in_hand = 64;
        std::string lines;
        crew_.deal({count, 2 * thread_count(), most_in_hand,
                    [&](std::size_t index) {
                        const std::string stamp = stamp_of(index);
                        return Tasks::Result(stamp.begin(), stamp.end());
                    },
                    [&](std::size_t, const Tasks::Result& result) {
                        const std::string stamp(text_of(result));
                        lines += (ledger_.find(stamp) != nullptr ? stamp : "") + '\n';
                    }});
        std::istringstream shared(crew_.share(lines));
        std::vector<std::string> stamps(count);
        for (std::string& stamp : stamps) std::getline(shared, stamp);
        return stamps;
    }

    [[nodiscard]] std::size_t kept_count() const {
        return kept_bodies_.size() - to_size(std::ranges::count(kept_bodies_, ""));
    }

    [[nodiscard]] std::size_t body_count() const {
        return to_size(std::ranges::count_if(batch_.jobs, &Job::is_to_be_made));
    }

    void prepare_folder() {
        const std::uintmax_t bytes = (body_count() - kept_count()) * maker_.bytes_per_body();
        reporter_.will_write(bytes);
        require_free_space(options_.out_dir, bytes);
        make_folder(options_.out_dir);
        // Some shared file systems keep locks to one machine, so another shard's files could seem abandoned.
        if (!options_.shard) remove_abandoned_files(options_.out_dir);
    }

    void make_bodies() {
        const std::size_t total = body_count();
        const bool is_batch = total > 1 || crew_.size() > 1;
        const Progress progress = is_batch ? reporter_.stage("Making worlds") : Progress();
        const StartStage stage = [&](const std::string& label) {
            return is_batch ? Progress() : reporter_.stage(label);
        };
        std::size_t done = 0;
        const auto take = [&](std::size_t index, const Tasks::Result& result) {
            const Job& job = batch_.jobs[index];
            if (!job.is_own) return;
            Outcome& outcome = report_.bodies.emplace_back(outcome_from(result));
            outcome.reading_warnings = job.entry.warnings.size();
            if (outcome.is_kept)
                std::ranges::copy(*ledger_.find(outcome.stamp), std::back_inserter(outcome.warnings));
            announce(outcome, reporter_);
            if (job.is_to_be_made() && progress) progress(++done, total);
        };
        const std::size_t at_once = is_batch ? maker_.bodies_at_once() : 1;
        crew_.deal({batch_.jobs.size(), at_once, at_once,
                    [&](std::size_t index) { return serialised(make_body(index, stage)); }, take});
    }

    Outcome make_body(std::size_t index, const StartStage& stage) {
        const Job& job = batch_.jobs[index];
        Outcome outcome{job.entry.id, {}, job.entry.warnings, job.entry.errors, job.entry.why_skipped};
        if (!job.is_to_be_made()) return outcome;
        outcome.is_kept = !kept_bodies_[index].empty();
        const bool needs_portrait = job.sheet && kept_sheets_[*job.sheet].empty();
        if (outcome.is_kept) {
            outcome.files = maker_.files_of(job);
            outcome.stamp = kept_bodies_[index];
            if (!needs_portrait || sheets_.has_portrait(job, outcome.stamp)) return outcome;
        }
        maker_.make(job, stage, outcome, [&](const Terrain& terrain) {
            if (!outcome.is_kept) ledger_.note(outcome, job.entry.warnings.size());
            if (needs_portrait) sheets_.save_portrait(job, outcome.stamp, terrain);
        });
        release_excess_memory();
        return outcome;
    }

    void draw_sheets() {
        const auto draw = [&](std::size_t index) {
            const SheetPlan& sheet = batch_.sheets[index];
            if (!kept_sheets_[index].empty() || !has_own_member(sheet)) return serialised({});
            const Outcome outcome = sheets_.draw(sheet, stamp_of_job(), options_.shard.has_value());
            ledger_.note(outcome, 0);
            return serialised(outcome);
        };
        const auto take = [&](std::size_t index, const Tasks::Result& result) {
            Outcome outcome = outcome_from(result);
            if (!kept_sheets_[index].empty()) {
                outcome.files = {batch_.sheets[index].path};
                outcome.stamp = kept_sheets_[index];
            }
            announce(outcome, reporter_);
            for (const std::string& error : outcome.errors) report_.errors.push_back(error);
            for (const Path& file : outcome.files) report_.sheets.push_back({file, outcome.stamp});
        };
        crew_.deal({batch_.sheets.size(), 1, 1, draw, take});
    }

    bool finish() {
        ledger_.spare_others(report_);
        write_report(report_, ledger_.report_path());
        reporter_.result(ledger_.report_path().string() + '\n');
        ledger_.close();

        const auto count = [&](std::string_view status) {
            return to_size(std::ranges::count(report_.bodies, status, &Outcome::status));
        };
        const std::size_t unchanged = kept_count();
        if (batch_.jobs.size() > 1 || unchanged > 0) {
            reporter_.notice(fmt::format("{} made, {}{} skipped, {} failed",
                                         count("ok") - std::min(unchanged, count("ok")),
                                         options_.resumes ? fmt::format("{} unchanged, ", unchanged) : "",
                                         count("skipped"), count("failed")));
        }
        return report_.errors.empty() && count("failed") == 0;
    }

    const GenerateOptions& options_;
    Reporter& reporter_;
    Crew& crew_;
    const Maker maker_;
    const Batch batch_;
    const Sheets sheets_;
    Ledger ledger_;
    /// The stamps of those that an earlier run made, and nothing for the others.
    std::vector<std::string> kept_bodies_, kept_sheets_;
    /// The leader's alone.
    Report report_;
};

}  // namespace

bool generate(const GenerateOptions& options, Reporter& reporter, Crew& crew) {
    return Run(options, reporter, crew).run();
}

}  // namespace terrella
