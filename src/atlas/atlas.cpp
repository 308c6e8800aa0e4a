#include "atlas/atlas.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <charconv>
#include <nlohmann/json.hpp>

#include "atlas/byte_cache.h"
#include "atlas/descriptions.h"
#include "atlas/downloads.h"
#include "atlas/measures.h"
#include "atlas/orbit_picture.h"
#include "atlas/replies.h"
#include "atlas/settlement_routes.h"
#include "atlas/small_globe.h"
#include "atlas/trials.h"
#include "atlas/web_files.h"
#include "body/definition.h"

namespace terrella {
namespace {

/// A request's segments start with "api", "bodies" and a key.
constexpr std::size_t body_depth = 3;

Refusal not_found(const HttpRequest& request) {
    return {404, fmt::format("there is no /{}", fmt::join(request.segments, "/"))};
}

void require_method(const HttpRequest& request, std::string_view method) {
    if (request.method != method) throw Refusal(405, fmt::format("this takes only {}", method));
}

/// From the last three segments, such as 3/5/2.png. Each tile has one spelling.
XyzTile tile_of(const HttpRequest& request, std::string_view extension) {
    const auto numbers = std::span(request.segments).last(3);
    const auto read = [](const std::string& text, auto& number) {
        std::from_chars(text.data(), text.data() + text.size(), number);
    };
    XyzTile tile;
    read(numbers[0], tile.zoom);
    read(numbers[1], tile.x);
    read(numbers[2], tile.y);
    if (!atlas_grid.has(tile) || fmt::format("{}", fmt::join(numbers, "/")) !=
                                     fmt::format("{}/{}/{}{}", tile.zoom, tile.x, tile.y, extension))
        throw not_found(request);
    return tile;
}

/// In a cache.
std::string name_of(const HttpRequest& request, const ListedBody& listed) {
    return fmt::format("{}/{}", listed.version,
                       fmt::join(std::span(request.segments).subspan(body_depth), "/"));
}

std::string name_in(const HttpRequest& request) {
    constexpr std::size_t longest_body = 4096;
    const auto json = nlohmann::ordered_json::parse(request.body.substr(0, longest_body), nullptr, false);
    if (!json.is_object() || !json.contains("name") || !json["name"].is_string())
        throw UsageError(R"(expected JSON such as {"name": "New Kallast"})");
    return json["name"];
}

/// The routes under api/. Jobs hold a copy of their request, and a share of this.
class Api : public std::enable_shared_from_this<Api> {
public:
    explicit Api(const AtlasOptions& options)
        : source_(options.source),
          mode_(options.is_read_only ? AtlasMode::read_only : AtlasMode::editable),
          shelf_(options, bodies_) {}

    [[nodiscard]] const Shelf& shelf() const { return shelf_; }

    HttpAnswer answer(const HttpRequest& request) {
        const std::vector<std::string>& segments = request.segments;
        if (segments.size() == 2 && segments[1] == "atlas.json") {
            require_method(request, "GET");
            return job(false,
                       [this] { return json_reply(catalogue_json(*shelf_.current(), source_, mode_)); });
        }
        if (segments.size() <= body_depth || segments[1] != "bodies") throw not_found(request);
        if (const SharedBody listed = last_known(segments[2]); listed && listed->stamps.is_current())
            return answer(request, listed);
        // The inner job may own the file that it answers with.
        const auto inner = std::make_shared<HttpAnswer>();
        return job(true, [this, request, inner] {
            *inner = answer(request, look_up(request.segments[2]));
            const auto* later = std::get_if<HttpJob>(inner.get());
            return later != nullptr ? later->run() : std::get<HttpResponse>(*inner);
        });
    }

private:
    HttpJob job(bool is_long, std::function<HttpResponse()> run) {
        return guarded_job(is_long, [self = shared_from_this(), run = std::move(run)] { return run(); });
    }

    /// Null if that would mean reading files.
    SharedBody last_known(const std::string& key) {
        if (SharedBody listed = shelf_.last()->find(key)) return listed;
        const std::scoped_lock lock(trials_mutex_);
        return trials_.find(key);
    }

    SharedBody look_up(const std::string& key) {
        constexpr std::size_t most_trials = 64;
        const auto listing = shelf_.current();
        if (SharedBody listed = listing->find(key)) return listed;
        const std::size_t mark = key.rfind(trial_mark);
        const SharedBody base = listing->find(key.substr(0, mark));
        if (!base) throw Refusal(404, fmt::format("there is no body \"{}\"", key.substr(0, mark)));
        auto trial =
            std::make_shared<const ListedBody>(trial_of(*base, std::string_view(key).substr(mark + 1)));

        const std::scoped_lock lock(trials_mutex_);
        std::erase_if(trials_.bodies, [&](const SharedBody& other) { return other->key == key; });
        if (trials_.bodies.size() == most_trials) trials_.bodies.erase(trials_.bodies.begin());
        return trials_.bodies.emplace_back(std::move(trial));
    }

    HttpAnswer answer(const HttpRequest& request, const SharedBody& listed) {
        const auto rest = std::span(request.segments).subspan(body_depth);
        const std::string& first = rest.front();
        if (rest.size() == 1 && first.starts_with("settlements.")) return settlements(request, listed);
        if (!listed->error.empty()) throw Error(listed->error);
        if (rest.size() == 1 && first == "save") return save(request, listed);
        require_method(request, "GET");
        if (rest.size() == 5 && first == "tiles") return imagery(request, listed);
        if (rest.size() == 4 && first == "heights") return heights(request, listed);
        if (rest.size() == 2 && first == "legends") return legend(request, listed);
        if (rest.size() != 1) throw not_found(request);

        if (first == "globe.png") return globe(request, listed);
        if (first == "orbit.png") return orbit(request, listed);
        if (first == "definition.json" && listed->body)
            return json_reply(definition_json(*listed->body, shelf_.folder()));
        if (first == "export.zip" || first == "export.tif") return download(request, listed);
        return describe(request, listed);
    }

    HttpAnswer describe(const HttpRequest& request, const SharedBody& listed) {
        const auto reply = [&](auto text_of) {
            return job(!bodies_.find(*listed), [this, request, listed, text_of] {
                return json_reply(text_of(*bodies_.open(*listed), request));
            });
        };
        const std::string& leaf = request.segments.back();
        if (leaf == "place.json") return reply(place_json);
        if (leaf == "profile.json") return reply(profile_json);
        if (leaf == "body.json") {
            return reply([this, listed](const OpenBody& body, const HttpRequest&) {
                return body_json(*listed, *shelf_.last(), body, Offer::whole(body), mode_);
            });
        }
        if (leaf != "export.json") throw not_found(request);
        return reply([listed](const OpenBody& body, const HttpRequest& query) {
            const Download planned(*listed, body, query);
            return json_text(
                {{"url", planned.url()}, {"file_name", planned.file_name()}, {"command", planned.command()}});
        });
    }

    /// For bytes that follow from the body's version and the path alone.
    HttpAnswer lasting(const HttpRequest& request, const ListedBody& listed, const char* content_type,
                       bool is_long, std::function<std::string()> make) {
        const bool is_pinned = request.parameter("v") == listed.version;
        HttpResponse response{200,
                              content_type,
                              listed.version,
                              {{"Cache-Control", is_pinned ? keep_for_ever : "no-cache"}},
                              {}};
        if (request.header("If-None-Match") == fmt::format("\"{}\"", listed.version)) {
            response.status = 304;
            return response;
        }
        return job(is_long, [response, make = std::move(make)]() mutable {
            response.body = make();
            return std::move(response);
        });
    }

    HttpAnswer globe(const HttpRequest& request, const SharedBody& listed) {
        const bool is_long =
            listed->kind == "site" || (needs_opening_for_globe(*listed) && !bodies_.find(*listed));
        return lasting(request, *listed, "image/png", is_long, [this, listed] {
            return globes_.get(listed->version, [&] { return small_globe(*listed, bodies_); });
        });
    }

    HttpAnswer orbit(const HttpRequest& request, const SharedBody& listed) {
        return lasting(request, *listed, "image/png", true, [this, request, listed] {
            const auto body = bodies_.open(*listed);
            if (!has_orbit_picture(body->planet())) throw not_found(request);
            return tiles_.get(name_of(request, *listed),
                              [&] { return orbit_picture(body->terrain(), orbit_picture_width_px); });
        });
    }

    HttpAnswer imagery(const HttpRequest& request, const SharedBody& listed) {
        const XyzTile tile = tile_of(request, ".png");
        return lasting(request, *listed, "image/png", !bodies_.find(*listed), [this, request, listed, tile] {
            const auto body = bodies_.open(*listed);
            const auto layer = find_layer(body->layers(), request.segments[body_depth + 1]);
            if (!layer || tile.zoom > body->deepest_zoom()) throw not_found(request);
            return tiles_.get(name_of(request, *listed), [&] { return body->imagery(*layer, tile); });
        });
    }

    HttpAnswer heights(const HttpRequest& request, const SharedBody& listed) {
        const XyzTile tile = tile_of(request, ".bin");
        return lasting(request, *listed, "application/octet-stream", !bodies_.find(*listed),
                       [this, request, listed, tile] {
                           const auto body = bodies_.open(*listed);
                           if (!body->has_ground() || tile.zoom > body->deepest_heights_zoom())
                               throw not_found(request);
                           return tiles_.get(name_of(request, *listed), [&] { return body->heights(tile); });
                       });
    }

    HttpAnswer legend(const HttpRequest& request, const SharedBody& listed) {
        return lasting(request, *listed, "application/json", !bodies_.find(*listed), [this, request, listed] {
            const auto body = bodies_.open(*listed);
            const Path leaf = request.segments.back();
            const auto layer = find_layer(body->layers(), leaf.stem().string());
            if (!layer || leaf.extension() != ".json") throw not_found(request);
            return tiles_.get(name_of(request, *listed), [&] { return legend_text(*body, *layer); });
        });
    }

    HttpAnswer download(const HttpRequest& request, const SharedBody& listed) {
        return job(true, [this, request, listed, scratch = std::make_shared<ScratchFolder>()] {
            const auto body = bodies_.open(*listed);
            const Download planned(*listed, *body, request);
            if (planned.is_zip() != (request.segments.back() == "export.zip"))
                throw UsageError("for: export.zip needs an engine, and export.tif takes none");
            return planned.make(scratch->path());
        });
    }

    HttpAnswer settlements(const HttpRequest& request, const SharedBody& listed) {
        if (listed->trial) throw Refusal(404, "a trial has no settlements; save it first");
        return job(false, [this, request, listed] {
            auto response =
                answer_settlements(request, request.segments.back(), sidecar_of(listed->file, listed->id),
                                   mode_ != AtlasMode::editable);
            if (!response) throw not_found(request);
            return std::move(*response);
        });
    }

    HttpAnswer save(const HttpRequest& request, const SharedBody& listed) {
        require_method(request, "POST");
        if (mode_ != AtlasMode::editable)
            throw Refusal(403, "this atlas is read-only; serve it on loopback to save");
        return job(false, [this, listed, name = name_in(request)] {
            const Path file = save_trial(*listed, name, shelf_);
            const auto listing = shelf_.current();
            const auto saved = std::ranges::find(listing->bodies, file,
                                                 [](const SharedBody& one) { return one->definition; });
            if (saved == listing->bodies.end())
                throw Error(file.string() + ": was saved, but cannot be read back");
            return json_reply(json_text({{"key", (*saved)->key}, {"file", file.string()}}), 201);
        });
    }

    Path source_;
    AtlasMode mode_;
    OpenBodies bodies_;
    Shelf shelf_;
    ByteCache tiles_{96 << 20};
    /// Apart, so that flying round one body does not cost the home page its pictures.
    ByteCache globes_{64 << 20};

    std::mutex trials_mutex_;
    /// The last few, which need not then be read again for each tile.
    Listing trials_;
};

}  // namespace

HttpRoute atlas_route(const AtlasOptions& options, Reporter& reporter) {
    const auto api = std::make_shared<Api>(options);
    // The route of tiles has told of bad packs.
    if (!api->shelf().report(reporter, false)) {
        if (!options.may_be_empty) return {};
        reporter.warning(
            fmt::format("{}: has no published tiles, packs or worlds; what you generate, publish or pack "
                        "there will be served",
                        options.source.string()));
    }
    if (const auto advice = missing_web_files()) reporter.notice(*advice);
    return [api, web_files = web_files_route()](const HttpRequest& request) -> std::optional<HttpAnswer> {
        try {
            if (!request.segments.empty() && request.segments.front() == "api") return api->answer(request);
            return web_files(request);
        } catch (const std::exception&) {
            return error_reply();
        }
    };
}

}  // namespace terrella
