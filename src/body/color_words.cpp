#include "body/color_words.h"

#include <fmt/format.h>

#include <cmath>
#include <vector>

#include "base/numbers.h"
#include "base/text.h"
#include "body/quantity.h"
#include "body/star_color.h"

namespace terrella {
namespace {

struct ColorWord {
    std::string_view words;
    std::uint32_t code;
};

// As sunlit ground would have them, which is duller than paint.
constexpr std::array<ColorWord, 27> colors{{
    {"amber,honey", 0xd09838},
    {"rust,rusty,russet,rusted", 0xa86842},
    {"red,scarlet,ruby,reddish", 0xb04432},
    {"crimson,blood,maroon", 0x90283a},
    {"orange,copper", 0xcc7c3c},
    {"ochre,ocher,bronze", 0xb88844},
    {"gold,golden", 0xd0ac50},
    {"yellow,sulphur,sulfur", 0xd0bc58},
    {"tan,beige,sandy,khaki", 0xc4a880},
    {"brown,umber", 0x7c5838},
    {"cream,ivory", 0xe4d8bc},
    {"white,pale,pearl", 0xe8e8e4},
    {"silver,silvery", 0xb8bcc0},
    {"grey,gray,ashen,slate", 0x88888a},
    {"black,obsidian,charcoal", 0x302e30},
    {"green,verdant,greenish", 0x5c9448},
    {"emerald,jade", 0x38986c},
    {"olive", 0x84843c},
    {"teal", 0x348c8c},
    {"turquoise,cyan,aquamarine", 0x48bcc0},
    {"blue,azure,cerulean,bluish", 0x4880c8},
    {"cobalt,sapphire,navy", 0x3050a8},
    {"indigo", 0x484094},
    {"violet,purple,amethyst", 0x8458a8},
    {"lavender,lilac,mauve", 0xb09cc8},
    {"magenta", 0xb04890},
    {"pink,rose,salmon", 0xdc9c98},
}};

const std::array<PalettePart, 8> parts{{
    {"palette.ground", &Body::ground_color,
     "desert,deserts,sand,sands,dune,dunes,plain,plains,soil,soils,rock,rocks,dust,land,lands,highlands,"
     "mountains,"
     "crust,surface,world,planet,moon,giant,canyons,wastes,regolith,continents,bands,belts",
     1},
    {"palette.plants", &Body::plant_color,
     "forest,forests,jungle,jungles,vegetation,plants,flora,foliage,grass,grasslands,moss,trees,fields,"
     "steppes",
     0.55F},
    {"palette.sea", &Body::sea_color, "sea,seas,ocean,oceans,water,waters,lakes,deeps", 0.4F},
    {"palette.shelf", &Body::shelf_color, "shelf,shelves,shallows,reefs,lagoons,coasts,banks", 0.72F},
    {"palette.ice", &Body::ice_color, "ice,snow,snows,glaciers,frost,caps", 1},
    {"palette.sky", &Body::sky_color, "sky,skies,haze,air,atmosphere,smog", 1},
    {"palette.clouds", &Body::cloud_color, "cloud,clouds,storms", 1},
    {"palette.rings", &Body::ring_color, "ring,rings", 1},
}};

/// The lower-case words of each clause.
std::vector<std::vector<std::string>> clauses_of(std::string_view notes) {
    std::vector<std::vector<std::string>> clauses(1);
    std::string word;
    for (const char letter : lower(notes) + '.') {
        if (letter >= 'a' && letter <= 'z') {
            word += letter;
            continue;
        }
        if (!word.empty()) clauses.back().push_back(word);
        word.clear();
        if (std::string_view(",;.:()\n").find(letter) != std::string_view::npos) clauses.emplace_back();
    }
    return clauses;
}

const ColorWord* find_color(std::string_view word) {
    const auto* found =
        std::ranges::find_if(colors, [&](const ColorWord& color) { return is_listed(word, color.words); });
    return found == colors.end() ? nullptr : found;
}

const PalettePart* find_part(std::string_view word) {
    const auto* found =
        std::ranges::find_if(parts, [&](const PalettePart& part) { return is_listed(word, part.nouns); });
    return found == parts.end() ? nullptr : found;
}

/// What the colour word at `at` describes: a part named soon after it, or before it as in "the seas are
/// green"; or the ground, if it ends the clause. Nothing, in "red tape".
const PalettePart* described_by(const std::vector<std::string>& words, std::size_t at) {
    for (std::size_t next = at + 1; next < std::min(at + 4, words.size()); ++next) {
        if (is_listed(words[next], "with,under,over,of,in,on") || find_color(words[next]) != nullptr) break;
        if (const PalettePart* part = find_part(words[next])) return part;
    }
    const bool ends_phrase = at + 1 == words.size() || is_listed(words[at + 1], "and,with,under");
    if (!ends_phrase) return nullptr;
    for (std::size_t back = 1; back <= std::min<std::size_t>(at, 3); ++back) {
        if (const PalettePart* part = find_part(words[at - back])) return part;
    }
    return parts.data();
}

}  // namespace

std::span<const PalettePart> palette_parts() {
    return parts;
}

std::optional<std::string> color_for(const PalettePart& part, std::string_view text) {
    if (const auto code = parse_color(text)) return fmt::format("#{:06x}", *code);
    const ColorWord* color = find_color(lower(text));
    if (color == nullptr) return {};
    const auto channel = [&](int shift) {
        return std::lround(to_float(color->code >> shift & 0xFF) * part.brightness);
    };
    return fmt::format("#{:02x}{:02x}{:02x}", channel(16), channel(8), channel(0));
}

std::string color_in_notes(const PalettePart& part, std::string_view notes) {
    for (const std::vector<std::string>& words : clauses_of(notes)) {
        for (std::size_t at = 0; at < words.size(); ++at) {
            if (find_color(words[at]) != nullptr && described_by(words, at) == &part)
                return *color_for(part, words[at]);
        }
    }
    return {};
}

bool notes_give_rings(std::string_view notes) {
    for (const std::vector<std::string>& words : clauses_of(notes)) {
        for (std::size_t at = 0; at < words.size(); ++at) {
            const std::string before = at > 0 ? words[at - 1] : "";
            const std::string after = at + 1 < words.size() ? words[at + 1] : "";
            if (is_listed(words[at], "no,not,without")) break;
            // Not "plume rings", "ring of fire" or "ringed by mountains".
            if (is_listed(words[at], "ringed,rings,ring") && !is_listed(before, "plume,crater,multi") &&
                !is_listed(after, "of,by,with,basin,basins")) {
                return true;
            }
        }
    }
    return false;
}

}  // namespace terrella
