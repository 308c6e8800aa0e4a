#include "site/camera_plan.h"

#include <fmt/format.h>

#include <set>

namespace terrella {
namespace {

constexpr std::size_t gameplay = 1, night = 5;
/// A camera may stand, or look, this far off the map.
constexpr double farthest_m = 100e3;

/// The keys that [pictures] sets for all cameras, and each may set again.
void read_light(const RecipeTable& table, CameraPlan& camera) {
    table.read("size", camera.size, {16, 8192});
    table.read("sun_azimuth_deg", camera.sun_azimuth_deg, {-360, 360});
    table.read("sun_elevation_deg", camera.sun_elevation_deg, {-90, 90});
    table.read("exposure_stops", camera.exposure_stops, {-10, 10});
}

void read_stance(const RecipeTable& table, CameraPlan& camera) {
    if (table.has("look_at")) camera.look_at = table.place("look_at", farthest_m);
    if (table.has("from")) camera.from = table.place("from", farthest_m);
    table.read("eye_height_m", camera.eye_height_m, {1, farthest_m});
    table.read("width_m", camera.width_m, {5, farthest_m});
    table.read("heading_deg", camera.heading_deg, {-360, 360});
    table.read("pitch_deg", camera.pitch_deg, {-90, 90});
    table.read("lens_deg", camera.lens_deg, {20, 110});
    if (camera.from && camera.width_m) {
        table.fail("width_m", "`from` already says how far off the camera is; narrow its view with lens_deg");
    }
}

/// It names a file.
std::string name_in(const RecipeTable& table) {
    std::string name = table.text("name");
    constexpr std::string_view allowed = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-";
    if (name.empty() || name.size() > 64 || name.find_first_not_of(allowed) != std::string::npos) {
        table.fail("name", "a camera's name is that of its file: use up to 64 letters, digits, _ and -");
    }
    return name;
}

CameraPlan starting_from(CameraPlan camera, std::string_view name, std::size_t like) {
    camera.name = name;
    camera.like = like;
    // The sun that all pictures share does not end the night.
    if (like == night) camera.sun_elevation_deg.reset();
    return camera;
}

}  // namespace

PicturePlan read_pictures(const RecipeTable& top) {
    CameraPlan shared;
    read_light(top.table("pictures"), shared);
    PicturePlan plan;
    for (const std::string_view name : usual_cameras) {
        plan.cameras.push_back(starting_from(shared, name, plan.cameras.size()));
    }

    std::set<std::string> named;
    for (const RecipeTable& table : top.tables("camera")) {
        const std::string name = name_in(table);
        if (!named.insert(name).second) {
            table.fail("name", fmt::format("there is already a camera called \"{}\"; rename one", name));
        }
        const auto usual = to_size(std::ranges::find(usual_cameras, name) - usual_cameras.begin());
        const bool is_usual = usual < usual_cameras.size();
        std::size_t like = is_usual ? usual : gameplay;
        if (table.has("like")) like = table.choice("like", usual_cameras);

        CameraPlan& camera = is_usual ? plan.cameras[usual] : plan.cameras.emplace_back();
        camera = starting_from(shared, name, like);
        read_light(table, camera);
        read_stance(table, camera);
    }
    return plan;
}

}  // namespace terrella
