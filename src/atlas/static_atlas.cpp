#include "atlas/static_atlas.h"

#include <fmt/format.h>

#include <fstream>
#include <ranges>
#include <set>
#include <sstream>

#include "atlas/descriptions.h"
#include "atlas/orbit_picture.h"
#include "atlas/shelf.h"
#include "atlas/small_globe.h"
#include "atlas/web_files.h"
#include "base/atomic_file.h"
#include "base/parallel.h"
#include "base/text.h"
#include "body/definition.h"
#include "settlements/sidecar.h"

namespace terrella {
namespace fs = std::filesystem;
namespace {

/// A body that cannot be shown, as against a file that cannot be written.
class BrokenBody : public Error {
public:
    using Error::Error;
};

/// Which tiles a copy has.
class Depth {
public:
    Depth(const StaticAtlasOptions& options, std::size_t bodies)
        : zoom_(options.max_zoom.value_or(bodies == 1            ? 4
                                          : bodies <= few_bodies ? 3
                                                                 : 2)),
          layers_(options.layers) {
        if (layers_.empty() && bodies > few_bodies) layers_ = {"photographic", "cartographic", "biome"};
    }

    [[nodiscard]] int zoom() const { return zoom_; }

    /// No finer than the imagery under it.
    [[nodiscard]] std::size_t orbit_width_px() const {
        return std::min(orbit_picture_width_px, std::size_t{512} << zoom_);
    }

    /// Climate is smooth, and its months are many, so it stops sooner than the ground.
    [[nodiscard]] Offer offer(std::span<const AtlasLayer> layers) const {
        Offer offer{{}, zoom_};
        for (const AtlasLayer& layer : layers) {
            if (!layers_.empty() && std::ranges::count(layers_, layer.id()) == 0) continue;
            const bool is_main = is_listed(layer.id(), "photographic,cartographic");
            const bool is_monthly =
                layers_.empty() ? is_listed(layer.id(), "temperature,rain") : has_months(layer.id());
            const int fewer = is_main ? 0 : has_months(layer.id()) ? 2 : 1;
            offer.layers.push_back({layer, std::max(zoom_ - fewer, std::min(zoom_, 1)), is_monthly, is_main});
        }
        // Every body has the first.
        if (offer.layers.empty()) offer.layers.push_back({layers.front(), zoom_, false, true});
        return offer;
    }

    [[nodiscard]] Offer offer(const OpenBody& body) const {
        Offer all = offer(body.layers());
        for (const auto& [name, area] : body.sites()) {
            WindowPlace place = area.place;
            // With some of the ground round it.
            place.width_m = std::min(1.2 * place.width_m, body.planet().radius_m);
            all.close_ups.push_back({GeoBox::round(Window(place, 1024, body.planet().radius_m)),
                                     body.zoom_for(1.5 * std::max(area.cell_m, area.place.width_m / 4096))});
        }
        return all;
    }

private:
    static constexpr std::size_t few_bodies = 16;

    int zoom_;
    std::vector<std::string> layers_;
};

std::vector<XyzTile> tiles_of(int max_zoom, std::span<const CloseUpBox> close_ups) {
    std::set<std::array<std::int64_t, 3>> all;
    const auto add = [&](const TileCover& cover) {
        for (std::size_t i = 0; i < cover.size(); ++i) all.insert({cover[i].zoom, cover[i].y, cover[i].x});
    };
    add({atlas_grid, {}, 0, max_zoom});
    for (const auto& [box, zoom] : close_ups) add({atlas_grid, box, max_zoom + 1, zoom});
    std::vector<XyzTile> tiles;
    tiles.reserve(all.size());
    for (const auto& [zoom, y, x] : all) tiles.push_back({to_int(zoom), x, y});
    return tiles;
}

/// Without opening anything. Sea and land differ tenfold, so this is for a planet with much land.
std::uintmax_t likely_bytes(const ListedBody& listed, const Depth& depth) {
    constexpr std::uintmax_t ground_bytes = 70 << 10, data_bytes = 45 << 10, heights_bytes = 20 << 10;
    constexpr std::uintmax_t globe_bytes = 200 << 10, close_up_tiles = 400;
    const auto count_to = [](int zoom) { return TileCover(atlas_grid, {}, 0, zoom).size(); };
    std::uintmax_t bytes =
        globe_bytes + square(depth.orbit_width_px()) / 2 + heights_bytes * count_to(depth.zoom());
    for (const OfferedLayer& offered :
         depth.offer(layers_of(listed.body, true, listed.site_count() > 0)).layers) {
        bytes += count_to(offered.max_zoom) * (offered.has_months ? 1 + months : 1) *
                 (offered.is_in_close_ups ? ground_bytes : data_bytes);
    }
    return bytes + listed.site_count() * close_up_tiles * (2 * ground_bytes + heights_bytes);
}

std::uintmax_t bytes_under(const Path& folder) {
    std::uintmax_t bytes = 0;
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator(folder))
        bytes += entry.is_regular_file() ? entry.file_size() : 0;
    return bytes;
}

/// The folder api/ of a copy, which is written beside its place and moved there once it is whole.
class ApiFolder {
public:
    explicit ApiFolder(const Path& site) : place_(site / "api"), draft_(site / ".api-unfinished") {
        std::string start(4096, ' ');
        std::ifstream(place_ / "atlas.json").read(start.data(), to_int(start.size()));
        const bool is_copy = start.find(R"("is_static":true)") != std::string::npos || fs::exists(draft_);
        for (const Path& path : {place_, site / "index.html"}) {
            if (is_copy || !fs::exists(path)) continue;
            throw Error(fmt::format(
                "{}: is in the way, and is no part of an earlier atlas; move it, or name another --out-dir",
                path.string()));
        }
    }

    [[nodiscard]] const Path& draft() const { return draft_; }

    void start() const {
        make_folder(draft_);
        fs::remove_all(draft_ / "bodies");
        fs::remove_all(draft_ / "earlier");
    }

    void finish() const {
        if (fs::exists(place_)) fs::rename(place_, draft_ / "earlier");
        fs::rename(draft_, place_);
        fs::remove_all(place_ / "earlier");
    }

private:
    Path place_, draft_;
};

class BodyWriter {
public:
    BodyWriter(const ListedBody& listed, const Listing& listing, const Path& api)
        : listed_(listed), listing_(listing), folder_(api / "bodies" / listed.key) {}

    /// `show` is told the share that is done.
    void write(const Depth& depth, OpenBodies& bodies, const Warn& warn,
               const std::function<void(double)>& show) {
        std::shared_ptr<const OpenBody> body;
        try {
            body = bodies.open(listed_);
        } catch (const Error& error) {
            throw BrokenBody(error.what());
        }
        for (const auto* warnings : {&listed_.warnings, &body->warnings()})
            std::ranges::for_each(*warnings, warn);
        write_settlements();
        const Offer offer = depth.offer(*body);
        write_text(folder_ / "body.json", body_json(listed_, listing_, *body, offer, AtlasMode::static_copy));
        write_text(folder_ / "globe.png", small_globe(listed_, bodies));
        if (has_orbit_picture(body->planet()))
            write_text(folder_ / "orbit.png", orbit_picture(body->terrain(), depth.orbit_width_px()));
        if (listed_.body)
            write_text(folder_ / "definition.json",
                       definition_json(*listed_.body, listed_.file.parent_path()));

        plan(*body, offer);
        parallel_in_order(files_.size(), 4 * thread_count(), [&](std::size_t index) {
            write_text(folder_ / files_[index].name, files_[index].make());
            return [&, index] { show(to_double(index + 1) / to_double(files_.size())); };
        });
    }

private:
    struct File {
        std::string name;
        std::function<std::string()> make;
    };

    void write_settlements() const {
        try {
            const SidecarCopy sidecar(sidecar_of(listed_.file, listed_.id));
            write_text(folder_ / "settlements.json", sidecar.json());
            write_text(folder_ / "settlements.geojson", sidecar.geojson());
        } catch (const UnreadableSidecar& error) {
            throw BrokenBody(error.what());
        }
    }

    void plan(const OpenBody& body, const Offer& offer) {
        const auto name_of = [](XyzTile tile) { return fmt::format("{}/{}/{}", tile.zoom, tile.x, tile.y); };
        for (const XyzTile tile :
             body.has_ground() ? tiles_of(offer.heights_max_zoom, offer.close_ups) : std::vector<XyzTile>())
            files_.push_back(
                {fmt::format("heights/{}.bin", name_of(tile)), [&body, tile] { return body.heights(tile); }});
        for (const OfferedLayer& offered : offer.layers) {
            const std::vector<XyzTile> tiles = tiles_of(
                offered.max_zoom, offered.is_in_close_ups ? offer.close_ups : std::vector<CloseUpBox>());
            for (int month = whole_year; month <= (offered.has_months ? months : whole_year); ++month) {
                const TileLayer layer{offered.layer.picture, month};
                const std::string id = layer_id(layer);
                if (offered.has_legend())
                    files_.push_back({fmt::format("legends/{}.json", id),
                                      [&body, layer] { return legend_text(body, layer); }});
                for (const XyzTile tile : tiles) {
                    files_.push_back({fmt::format("tiles/{}/{}.png", id, name_of(tile)),
                                      [&body, layer, tile] { return body.imagery(layer, tile); }});
                }
            }
        }
    }

    const ListedBody& listed_;
    const Listing& listing_;
    Path folder_;
    std::vector<File> files_;
};

void copy_whole(const Path& from, const Path& to) {
    AtomicFile file(to);
    std::ostringstream bytes;
    bytes << std::ifstream(from, std::ios::binary).rdbuf();
    file.write(bytes.view());
    file.commit();
}

/// The page goes last, so that all it asks for is there.
void copy_web_files(const Path& site) {
    const Path folder = web_folder();
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator(folder)) {
        const Path name = entry.path().lexically_relative(folder);
        if (entry.is_regular_file() && name != "index.html") copy_whole(entry.path(), site / name);
    }
    copy_whole(folder / "index.html", site / "index.html");
}

}  // namespace

std::vector<std::string> atlas_layer_ids(std::string_view list) {
    std::vector<std::string_view> known;
    for (const AtlasLayer& layer : all_atlas_layers()) known.push_back(layer.id());
    std::vector<std::string> ids;
    for (const auto part : std::views::split(list, ',')) {
        ids.push_back(usual_layer_name(trim({part.begin(), part.end()})));
        if (std::ranges::count(known, ids.back()) == 0)
            throw UsageError(
                fmt::format("--layer: the atlas has no \"{}\"; expected {}", ids.back(), one_of(known)));
    }
    return ids;
}

void write_static_atlas(const StaticAtlasOptions& options, Reporter& reporter) {
    OpenBodies opened;
    const Shelf shelf(options, opened);
    if (!shelf.report(reporter)) {
        throw Error(
            fmt::format("{}: has no pages, definitions, world files, recipes or packs; `terrella generate` "
                        "fills such a folder",
                        options.source.string()));
    }
    if (const auto advice = missing_web_files()) throw Error(*advice);
    const auto listing = shelf.last();
    Listing copy{listing->bodies, {}};
    std::erase_if(copy.bodies, [](const SharedBody& listed) { return !listed->error.empty(); });

    const ApiFolder api(options.out_dir);
    const Depth depth(options, copy.bodies.size());
    std::uintmax_t bytes = bytes_under(web_folder());
    for (const SharedBody& listed : copy.bodies) bytes += likely_bytes(*listed, depth);
    reporter.notice(
        fmt::format("This will write {} {} to zoom {}, in about {}; --max-zoom and --layer change that",
                    copy.bodies.size(), copy.bodies.size() == 1 ? "body" : "bodies", depth.zoom(),
                    describe_bytes(bytes)));
    require_free_space(options.out_dir, bytes);
    api.start();

    constexpr std::size_t steps = 1000;
    const Progress progress = reporter.stage("Drawing tiles");
    Listing written;
    for (std::size_t done = 0; done < copy.bodies.size(); ++done) {
        const SharedBody& listed = copy.bodies[done];
        try {
            BodyWriter(*listed, copy, api.draft())
                .write(
                    depth, opened,
                    [&](const std::string& warning) { reporter.warning(listed->id + ": " + warning); },
                    [&](double share) {
                        if (progress)
                            progress(to_size(steps * (to_double(done) + share)), steps * copy.bodies.size());
                    });
            written.bodies.push_back(listed);
        } catch (const BrokenBody& error) {
            reporter.error(error.what());
            fs::remove_all(api.draft() / "bodies" / listed->key);
        }
    }
    if (written.bodies.empty()) throw Error(options.source.string() + ": none of its bodies can be shown");
    write_text(api.draft() / "atlas.json", catalogue_json(written, options.source, AtlasMode::static_copy));
    copy_web_files(options.out_dir);
    api.finish();
    reporter.result((options.out_dir / "index.html").string() + '\n');
    if (const std::size_t missing = listing->bodies.size() - written.bodies.size(); missing > 0)
        throw Error(fmt::format("the atlas is written, but without {} of its {} bodies", missing,
                                listing->bodies.size()));
}

}  // namespace terrella
