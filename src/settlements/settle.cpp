#include "settlements/settle.h"

#include <fmt/format.h>

#include "base/atomic_file.h"
#include "base/numbers.h"
#include "base/secrets.h"
#include "settlements/flooding.h"
#include "settlements/proposal.h"
#include "settlements/sidecar.h"

namespace terrella {
namespace {

std::string counted(std::size_t count, std::string_view noun) {
    return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

void import_files(std::span<const Path> paths, SidecarCopy& copy, Reporter& reporter) {
    std::vector<GeoJsonText> texts;
    for (const Path& path : paths) texts.push_back({path.string(), read_text(path)});
    const std::vector<ImportReport> reports = copy.import(texts);
    for (std::size_t i = 0; i < texts.size(); ++i) {
        for (const std::string& warning : reports[i].warnings)
            reporter.warning(texts[i].origin + ": " + warning);
        reporter.notice(
            fmt::format("{}: {} added, {} replaced", texts[i].origin, reports[i].added, reports[i].replaced));
    }
}

class Settler {
public:
    Settler(const SourceOptions& how, const SettleOptions& options, Reporter& reporter)
        : how_(how), options_(options), reporter_(reporter) {}

    /// Whatever can be told from their definitions is told before any is simulated.
    bool settle_bodies(const Path& source) {
        Catalogue catalogue = read_catalogue({&source, 1}, how_.overrides);
        if (how_.body_id) catalogue.keep_only(*how_.body_id);
        if (catalogue.entries.size() <= 1) {
            const Body body = choose_body(source, how_, [](const std::string&) {});
            settle_body(catalogue.entries[0].page.empty() ? source : catalogue.entries[0].page, body);
            return true;
        }
        if (options_.output || options_.population)
            throw UsageError(fmt::format("{} needs a single body; choose one with --body",
                                         options_.output ? "--output" : "--population"));
        std::vector<std::string> errors = catalogue.errors;
        for (const Entry& entry : catalogue.entries) {
            errors.insert(errors.end(), entry.errors.begin(), entry.errors.end());
            if (!entry.why_skipped.empty()) reporter_.notice(entry.id + ": skipped: " + entry.why_skipped);
            if (!entry.body) continue;
            if (entry.body->is_giant() || entry.body->population == 0) {
                reporter_.notice(entry.id + ": skipped: " +
                                 (entry.body->is_giant() ? "a giant has no ground" : "it has no population"));
                continue;
            }
            try {
                settle_body(entry.page, *entry.body);
            } catch (const UsageError&) {
                throw;
            } catch (const Error& error) {
                errors.emplace_back(error.what());
            }
        }
        for (const std::string& error : errors) reporter_.error(error);
        return errors.empty();
    }

    void settle_ground(const Path& path) {
        const Source source = open_source(path, how_, reporter_);
        const std::string name = without_passwords(path.string());
        if (source.site)
            throw Error(fmt::format("{}: a volcanic site is too small to settle; name its planet", name));
        const std::optional<Body>& body = source.terrain->planet().body;
        if (!body && !options_.population && !options_.count)
            throw Error(fmt::format(
                "{}: does not say how many people live there; give --population or --count", name));
        const std::string id = body ? body->id : source.id;
        if (auto copy = copy_to_settle(path, id, body))
            propose(*source.terrain, sidecar_for(path, id), *copy);
    }

private:
    [[nodiscard]] Sidecar sidecar_for(const Path& source, const std::string& id) const {
        Sidecar sidecar = sidecar_of(source, id);
        if (options_.out_dir) sidecar.path = *options_.out_dir / sidecar.path.filename();
        if (options_.output) sidecar.path = *options_.output;
        return sidecar;
    }

    [[nodiscard]] double population_of(const std::optional<Body>& body) const {
        return std::round(options_.population.value_or(body ? to_double(body->population) : 0));
    }

    /// Nothing, and a warning, if there is nothing to do.
    std::optional<SidecarCopy> copy_to_settle(const Path& source, const std::string& id,
                                              const std::optional<Body>& body) {
        if (body && body->is_giant())
            throw Error(fmt::format("{}: is a giant, and has no ground to settle", id));
        const Sidecar sidecar = sidecar_for(source, id);
        SidecarCopy copy(sidecar);
        const std::size_t existing = copy.layer().settlements.size();
        if (copy.exists() && !options_.adds) {
            reporter_.warning(
                fmt::format("{}: exists, with {}, and was left alone; --add proposes more beside them",
                            sidecar.path.string(), counted(existing, "settlement")));
        } else if (!options_.count && population_of(body) == 0) {
            reporter_.warning(id +
                              ": has no population, so nothing was written; give --population or --count");
        } else if (!options_.count && existing >= usual_settlement_count(population_of(body))) {
            reporter_.warning(
                fmt::format("{}: has enough settlements for its population; give --count for more",
                            sidecar.path.string()));
        } else {
            return copy;
        }
        return {};
    }

    void settle_body(const Path& file, const Body& body) {
        std::optional<SidecarCopy> copy = copy_to_settle(file, body.id, body);
        if (!copy) return;
        SourceOptions how = how_;
        how.body_id = body.id;
        propose(*open_source(file, how, reporter_).terrain, sidecar_for(file, body.id), *copy);
    }

    void propose(const Terrain& terrain, const Sidecar& sidecar, SidecarCopy& copy) {
        const std::optional<Body>& body = terrain.planet().body;
        const std::vector<Place> existing = copy.layer().settlements;
        const double population = population_of(body);
        const std::size_t count =
            options_.count.value_or(usual_settlement_count(population) - existing.size());
        const Key key = (body ? body->key() : Key(0)[sidecar.body_id])["settlements"];
        const std::vector<Place> places =
            propose_settlements(terrain, {count, population, existing}, key, reporter_.stage("Settling"));
        if (places.size() < count) {
            reporter_.warning(fmt::format("{}: has dry land and people for only {} of {}", sidecar.body_id,
                                          places.size(), counted(count, "new settlement")));
        }
        if (!existing.empty()) warn_of_flooding(terrain, sidecar.path, reporter_.warner());
        if (places.empty()) return;
        copy.add_settlements(places);
        reporter_.notice(fmt::format("{}: proposed {}, from {} down", sidecar.body_id,
                                     counted(places.size(), "settlement"), places[0].name));
        reporter_.result(sidecar.path.string() + '\n');
    }

    const SourceOptions& how_;
    const SettleOptions& options_;
    Reporter& reporter_;
};

}  // namespace

bool settle(const Path& source, const SourceOptions& how, const SettleOptions& options, Reporter& reporter) {
    Settler settler(how, options, reporter);
    if (names_bodies(source)) return settler.settle_bodies(source);
    settler.settle_ground(source);
    return true;
}

void exchange_settlements(const ExchangeOptions& options, Reporter& reporter) {
    const std::string name = options.sidecar.string();
    if (options.imports.empty()) require_readable(options.sidecar);
    if (options.export_path && std::filesystem::weakly_canonical(*options.export_path) ==
                                   std::filesystem::weakly_canonical(options.sidecar))
        throw UsageError("--export names the sidecar itself");
    SidecarCopy copy({options.sidecar, {}});
    if (!options.imports.empty()) {
        import_files(options.imports, copy, reporter);
        reporter.result(name + '\n');
    }
    if (options.export_path) {
        write_text(*options.export_path, copy.geojson());
        reporter.result(options.export_path->string() + '\n');
    } else if (options.imports.empty()) {
        const HumanLayer layer = copy.layer();
        reporter.result(
            fmt::format("{}: {}, {}, {} and {}\n", name, counted(layer.settlements.size(), "settlement"),
                        counted(layer.markers.size(), "marker"), counted(layer.roads.size(), "road"),
                        counted(layer.regions.size(), "region")));
    }
}

}  // namespace terrella
