#include "site/surface_table.h"

#include "base/error.h"
#include "gis/pixels.h"

namespace terrella {
namespace {

/// Pictures of any size are read at this one.
constexpr int texture_side = 1024;

float brightness(Color color) {
    return color.r + color.g + color.b;
}

void read_colors(const RecipeTable& table, Finish& finish) {
    if (table.has("color")) {
        // Left alone, the second colour is as much lighter or darker than the first as it was.
        const float contrast = brightness(finish.second_color) / brightness(finish.color);
        finish.color = table.color("color");
        finish.second_color = color_of(pixel_of(finish.color * contrast));
        finish.tinted = true;
    }
    table.read("second_color", finish.second_color);
}

void read_material(const RecipeTable& table, Stuff stuff, SurfacePlan& plan) {
    Finish& finish = plan.options.finishes[stuff];
    if (stuff == Stuff::deposit) {
        for (std::size_t index = 0; const char* name : {"red", "orange", "yellow", "cream"})
            table.read(name, plan.options.deposit_colors[index++]);
        finish.tinted = true;
    } else {
        read_colors(table, finish);
    }
    table.read("roughness", finish.roughness, {0, 1});
    if (stuff != Stuff::sulphur && stuff != Stuff::lake) table.read("cover", finish.cover, {0, 100});

    if (table.has("textures")) {
        for (const Path& path : table.files("textures"))
            plan.textures.push_back({stuff, path, table.line("textures")});
    }
    if (table.has("tile_m")) finish.tile_m = table.pair("tile_m", {0.1, 1e6});
    table.read("tinted", finish.tinted);
}

}  // namespace

SurfacePlan read_surface(const RecipeTable& top, std::span<const Plume> plumes, double latitude_deg,
                         Key key) {
    SurfacePlan plan;
    SurfaceOptions& options = plan.options;
    options.key = key;
    options.latitude_deg = latitude_deg;
    if (!plumes.empty())
        options.frost_clearance_m = std::ranges::max(plumes, {}, &Plume::frost_clearance_m).frost_clearance_m;

    const RecipeTable table = top.table("surface");
    if (table.has("wall_deg")) {
        const Limits slopes = table.interval("wall_deg", {1, 89});
        options.wall_deg = {slopes.least, slopes.most};
    }
    table.read("flow_margin_m", options.flow_margin_m, {0, 1000});
    table.read("frost_clearance_m", options.frost_clearance_m, {0, 10'000});
    table.read("settling", options.settling, {0, 4});
    table.read("patch_scale", options.patch_scale, {0.25, 8});
    table.read("sheen", options.sheen, {0, 1});
    table.read("lake_heat", options.lake_heat, {0, 10});
    table.read("crack_heat", options.crack_heat, {0, 10});
    table.read("glow_m", options.glow_m, {1, 1000});
    table.read("plate_m", options.plate_m, {1, 10'000});
    for (std::size_t stuff = 0; stuff < stuff_count; ++stuff)
        read_material(table.table(stuff_names[stuff]), static_cast<Stuff>(stuff), plan);
    return plan;
}

SiteSurface make_surface(const SurfacePlan& plan, const SiteGround& ground, const LavaField& lava,
                         const SiteFallout& fallout, const Progress& progress) {
    SurfaceOptions options = plan.options;
    for (const TextureFile& file : plan.textures) {
        try {
            options.finishes[file.stuff].textures.push_back(
                {texture_side, read_pixels(file.path, texture_side, texture_side)});
        } catch (const Error& error) {
            file.line.fail(error.what());
        }
    }
    return coat_site(ground, lava, fallout, options, progress);
}

}  // namespace terrella
