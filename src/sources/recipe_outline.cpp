#include "sources/recipe_outline.h"

#include "base/text.h"
#include "site/toml_file.h"

namespace terrella {
namespace {

void add_files(const toml::node& node, const Path& folder, std::vector<Path>& files) {
    if (const toml::table* table = node.as_table()) {
        for (const auto& [key, value] : *table) add_files(value, folder, files);
    } else if (const toml::array* array = node.as_array()) {
        for (const toml::node& value : *array) add_files(value, folder, files);
    } else if (const auto* text = node.as_string()) {
        std::error_code ignored;
        if (std::filesystem::is_regular_file(folder / text->get(), ignored))
            files.push_back(folder / text->get());
    }
}

}  // namespace

RecipeOutline outline_of_recipe(const Path& path) {
    const toml::table top = read_toml(path);
    const std::string name = top["site"]["name"].value_or(path.stem().string());
    RecipeOutline outline{trim(name).empty() || first_bad_utf8(name) ? "site" : safe_file_name(name),
                          top.contains("site") || top.contains("base"),
                          {}};
    add_files(top, path.parent_path(), outline.files);
    // Only a base may be a folder, such as a pack's. Any other text could name one by chance.
    const Path base =
        path.parent_path() / top["base"]["source"].value_or(top["base"]["dem"].value_or(std::string()));
    if (std::error_code ignored; base.has_filename() && std::filesystem::is_directory(base, ignored))
        outline.files.push_back(base);
    return outline;
}

}  // namespace terrella
