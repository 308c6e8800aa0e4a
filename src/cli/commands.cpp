#include "cli/commands.h"

#include <iostream>

#include "export/climate_report.h"
#include "export/export.h"
#include "export/sample.h"
#include "image/png.h"
#include "overlay/overlay.h"
#include "portrait/portrait.h"
#include "settlements/sidecar.h"

namespace terrella {
namespace {

class Runner {
public:
    Runner(Reporter& reporter, Crew& crew) : reporter_(reporter), crew_(crew) {}

    bool operator()(const ListOptions& options) const { return list_bodies(options, reporter_); }

    bool operator()(const GenerateOptions& options) const { return generate(options, reporter_, crew_); }

    bool operator()(const MapCommand& command) const {
        const auto extent = command.extent();
        const HumanLayer people = read_human_layer(command.overlays, reporter_.warner());
        const auto terrain = open(command);
        const Overprint overlay =
            command.overlays.empty() ? Overprint() : overlay_of(people, *terrain, reporter_);
        if (const auto* projection = std::get_if<Projection>(&extent)) {
            const std::size_t width = command.width.value_or(
                projection->is_hemisphere() ? MapCommand::default_side : MapOptions().width);
            return draw(layer_picture(*terrain, command.layer, command.month, *projection, width, overlay),
                        command.output);
        }
        const Window window(std::get<WindowPlace>(extent), command.width.value_or(MapCommand::default_side),
                            terrain->planet().radius_m);
        return draw(layer_picture(*terrain, command.layer, command.month, window, command.contours, overlay),
                    command.output);
    }

    bool operator()(const GlobeCommand& command) const {
        const auto terrain = open(command);
        return draw(globe_picture(*terrain, command.globe), command.output);
    }

    bool operator()(const ViewCommand& command) const {
        Source source = open_source(command.source, command, reporter_);
        if (!source.site) return draw(view_picture(*source.terrain, command.view, reporter_), command.output);
        const SitePortraits portraits(source.site, std::move(source.terrain));
        return draw(portraits.view(command.view, {}, reporter_), command.output);
    }

    bool operator()(const ClimateCommand& command) const {
        const PlaceClimate climate(*open(command), command.place);
        if (!command.output.empty()) {
            write_png(climograph(climate, command.width), command.output, reporter_.stage("Drawing"));
            reporter_.notice("the climograph is in " + command.output.string());
        }
        reporter_.result(command.as_json ? climate_json(climate) : climate_table(climate));
        return true;
    }

    bool operator()(const ExportCommand& command) const {
        ExportRequest request = command.request;
        request.place = command.window.place(request.width.value_or(ExportRequest::default_window_width));
        const auto job = plan_export(request);
        const Source source = open_source(command.source, command, reporter_);
        job->write({*source.terrain, source.site.get()}, reporter_);
        return true;
    }

    bool operator()(const TilesCommand& command) const {
        const PyramidOptions options = command.options();
        const Source source = open_source(command.source, command, reporter_);
        write_pyramid({*source.terrain, source.site.get()}, options, reporter_);
        return true;
    }

    bool operator()(const SampleCommand& command) const {
        const auto terrain = open(command);
        // Ends the simulation's bar, which would share a terminal's line with the first height.
        reporter_.stage("Sampling");
        sample_heights(*terrain, command.spacing_m, std::cin, std::cout);
        return true;
    }

    bool operator()(const PackCommand& command) const {
        export_pack(open_source(command.source, command, reporter_), command.pack, reporter_, crew_);
        return true;
    }

    bool operator()(const InspectCommand& command) const {
        inspect(command.source, command, command.inspection, reporter_);
        return true;
    }

    bool operator()(const SiteOptions& options) const {
        make_site(options, reporter_);
        return true;
    }

    bool operator()(const PublishOptions& options) const {
        publish(options, reporter_);
        return true;
    }

    bool operator()(const ChannelsOptions& options) const {
        manage_channels(options, reporter_);
        return true;
    }

    bool operator()(const ServeOptions& options) const {
        serve(options, reporter_);
        return true;
    }

    bool operator()(const StaticAtlasOptions& options) const {
        write_static_atlas(options, reporter_);
        return true;
    }

    bool operator()(const SettleCommand& command) const {
        return settle(command.source, command, command.settling, reporter_);
    }

    bool operator()(const ExchangeOptions& options) const {
        exchange_settlements(options, reporter_);
        return true;
    }

private:
    [[nodiscard]] std::unique_ptr<Terrain> open(const SourceCommand& command) const {
        return open_source(command.source, command, reporter_).terrain;
    }

    [[nodiscard]] bool draw(const Picture& picture, const Path& path) const {
        reporter_.will_write(png_bytes(picture.width * picture.height));
        write_png(picture, path, reporter_.stage("Drawing"));
        reporter_.result(path.string() + '\n');
        return true;
    }

    Reporter& reporter_;
    Crew& crew_;
};

}  // namespace

bool run(const Command& command, Reporter& reporter, Crew& crew) {
    return std::visit(Runner(reporter, crew), command);
}

}  // namespace terrella
