#include "site/recipe.h"

#include <fmt/format.h>

#include "base/digest.h"
#include "base/text.h"
#include "gis/dataset_files.h"
#include "site/plume_table.h"

namespace terrella {
namespace {

constexpr int recipe_format = 1;

void check_format(const RecipeTable& top) {
    int format = recipe_format;
    top.read("format", format, {1, 1e6});
    if (format != recipe_format) {
        top.fail("format", fmt::format("this Terrella reads only format {}; upgrade it", recipe_format));
    }
}

Key read_key(const RecipeTable& site) {
    std::uint64_t seed = 0;
    site.read("seed", seed, {0, 0x1p53});
    return Key(seed);
}

double read_gravity_m_s2(const RecipeTable& site, const Terrain* source) {
    double gravity_g = source != nullptr && source->planet().body ? source->planet().body->gravity_g : 1;
    site.read("gravity_g", gravity_g, {0.001, 100});
    return gravity_g * standard_gravity_m_s2;
}

std::string read_name(const RecipeTable& site, const Path& path) {
    std::string name = path.stem().string();
    site.read("name", name);
    return trim(name).empty() || first_bad_utf8(name) ? "site" : safe_file_name(name);
}

FeatureOptions read_features(const RecipeTable& table) {
    FeatureOptions options;
    table.read("blocks", options.blocks, {0, 200'000});
    if (table.has("block_size_m")) {
        const Limits size_m = table.interval("block_size_m", {0.05, 200});
        options.least_block_m = size_m.least;
        options.largest_block_m = size_m.most;
    }
    table.read("fountains", options.fountains, {0, 100});
    table.read("fountain_height_m", options.fountain_height_m, {0.1, 5000});
    return options;
}

/// Of `earlier`, and of what has been read since the last call.
std::string inputs_after(const std::string& earlier, const RecipeTable& top, Recipe& recipe) {
    const RecipeInputs inputs = top.take_inputs();
    recipe.lines.insert(recipe.lines.end(), inputs.lines.begin(), inputs.lines.end());
    std::string all = earlier + inputs.values;
    for (const Path& dataset : inputs.files) {
        for (const Path& file : files_of_dataset(dataset))
            all += digest_of_file(recipe.files.emplace_back(file));
    }
    return digest_of(all);
}

Recipe read_tables(const RecipeTable& top, const Path& path, const OpenAnyBase& open) {
    const RecipeTable site = top.table("site");
    check_format(top);
    Recipe recipe;
    recipe.path = path;
    StageInputs& inputs = recipe.inputs;

    recipe.key = read_key(site);
    std::string base_inputs;
    const auto open_base = [&](const Path& base_path, const std::optional<std::string>& body_id) {
        const OpenedBase base = open(base_path, body_id);
        base_inputs += base.inputs;
        return base.terrain;
    };
    recipe.ground = read_ground(top, open_base, recipe.key["ground"]);
    inputs.ground = inputs_after(base_inputs, top, recipe);

    recipe.gravity_m_s2 = read_gravity_m_s2(site, recipe.source().get());
    recipe.flows = read_flows(top, recipe.key["lava"]);
    inputs.lava = inputs_after(inputs.ground, top, recipe);

    recipe.plumes = read_plumes(top);
    inputs.plumes = inputs_after(inputs.lava, top, recipe);

    const double latitude_deg = recipe.frame().lat_lon.value_or(LatLon{}).lat_deg;
    recipe.surface = read_surface(top, recipe.plumes, latitude_deg, recipe.key["surface"]);
    inputs.surface = inputs_after(inputs.plumes, top, recipe);

    recipe.name = read_name(site, path);
    recipe.features = read_features(top.table("features"));
    recipe.pictures = read_pictures(top);
    inputs.all = inputs_after(inputs.surface + recipe.name, top, recipe);
    return recipe;
}

}  // namespace

bool Recipe::reads(const Path& file) const {
    std::error_code ignored;
    return std::ranges::any_of(
        files, [&](const Path& own) { return std::filesystem::equivalent(own, file, ignored); });
}

void Recipe::require_unused(const Path& output) const {
    if (!reads(output)) return;
    throw Error(fmt::format("{}: {} reads this file, so it cannot write it too; choose another --out-dir",
                            output.string(), path.string()));
}

bool is_recipe(const Path& path) {
    return extension_of(path) == ".toml";
}

Recipe read_recipe(const Path& path, const OpenAnyBase& open) {
    const RecipeTable top = RecipeTable::of_file(path);
    Recipe recipe;
    try {
        recipe = read_tables(top, path, open);
    } catch (const Error& error) {
        // With "center" for "centre", every vent is off the map.
        throw Error(error.what() + top.likely_slips());
    }
    top.refuse_unknown_keys();
    return recipe;
}

}  // namespace terrella
