#include "body/page_stars.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "base/text.h"
#include "body/cells.h"
#include "body/keys.h"
#include "body/star.h"

namespace terrella {
namespace {

bool has_star(const Body& body) {
    const auto first = body.given.lower_bound("star.");
    return first != body.given.end() && first->starts_with("star.");
}

/// What a stretch of the document, with no body in it, says of the star.
struct Telling {
    std::size_t section = 0;
    std::size_t bodies_before = 0;
    Body star;
};

class StarReader {
public:
    explicit StarReader(Catalogue& catalogue) : catalogue_(catalogue) {}

    void read(const Record& profile, Body& star) {
        std::vector<Cell> cells = profile.cells;
        // "Star" may hold a name or a description, with the type in a later row.
        std::ranges::stable_partition(cells, [](const Cell& cell) { return cell.key() != "star"; });
        for (const Cell& cell : cells) {
            const std::string_view key = cell.key() == "star" ? "star.type" : cell.key();
            if (star.given.contains(key) ||
                (key == "system" && cell.column->is_lenient && cell.text.size() > 40))
                continue;
            try {
                set_value(star, key, cell.text, {cell.column->heading.unit, cell.column->mark});
            } catch (const Error& error) {
                const std::string message = fmt::format("{}: {}", cell.place(), error.what());
                key == "star.type" ? void(complaint = message)
                                   : catalogue_.warnings.push_back(message + "; left out");
            }
        }
    }

    /// About the last type that could not be read.
    std::string complaint;

private:
    Catalogue& catalogue_;
};

/// Among those of the nearest heading that has any, the last that comes before the body; or else the first.
const Telling* telling_for(std::size_t section, std::size_t index,
                           const std::multimap<std::size_t, const Telling*>& by_section,
                           std::span<const Telling> all, const Document& document) {
    while (section > 0 && !by_section.contains(section)) section = document.sections[section].parent;
    const Telling* found = nullptr;
    const auto consider = [&](const Telling& telling) {
        if (found == nullptr ||
            (telling.bodies_before <= index && telling.bodies_before > found->bodies_before))
            found = &telling;
    };
    for (auto [at, end] = by_section.equal_range(section); at != end; ++at) consider(*at->second);
    if (found == nullptr) std::ranges::for_each(all, consider);
    return found;
}

std::vector<Telling> tellings_of(std::span<const StarSeeker> seekers, std::span<const Record> profiles,
                                 StarReader& reader) {
    std::vector<Telling> tellings;
    for (const Record& profile : profiles) {
        const auto is_before = [&](const StarSeeker& seeker) {
            return std::pair(seeker.record->table, seeker.record->line) <
                   std::pair(profile.table, profile.line);
        };
        const auto before =
            static_cast<std::size_t>(std::ranges::partition_point(seekers, is_before) - seekers.begin());
        if (tellings.empty() || tellings.back().bodies_before != before ||
            tellings.back().section != profile.section)
            tellings.push_back({profile.section, before, {}});
        reader.read(profile, tellings.back().star);
    }
    if (std::ranges::any_of(tellings, has_star, &Telling::star)) return tellings;
    for (std::size_t index = 0; index < seekers.size(); ++index) {
        const StarSeeker& seeker = seekers[index];
        const std::string_view type = seeker.record->text_of("planet_class");
        if (!seeker.is_star || (!find_star(type) && !has_star(*seeker.body))) continue;
        if (!tellings.empty() && has_star(tellings.back().star) && seekers[index - 1].is_star) continue;
        Body& star = tellings.emplace_back(Telling{0, index, {}}).star;
        take_missing(star, *seeker.body, "star.");
        if (!star.given.contains("star.type") && find_star(type)) set_value(star, "star.type", type);
    }
    return tellings;
}

/// A column that is filled in once for a system, as with merged cells, holds for all of it.
void share_within_systems(std::span<const StarSeeker> seekers) {
    std::map<std::string, std::map<std::string, const Body*>> stars_of_system;
    for (const StarSeeker& seeker : seekers) {
        if (has_star(*seeker.body))
            stars_of_system[seeker.body->system].emplace(seeker.body->star_type, seeker.body);
    }
    for (const StarSeeker& seeker : seekers) {
        const auto& stars = stars_of_system[seeker.body->system];
        if (!has_star(*seeker.body) && stars.size() == 1)
            take_missing(*seeker.body, *stars.begin()->second, "star.");
    }
}

}  // namespace

bool give_stars(std::span<const StarSeeker> seekers, std::span<const Record> profiles,
                const Document& document, const Path& path, Catalogue& catalogue) {
    StarReader reader(catalogue);
    const std::vector<Telling> tellings = tellings_of(seekers, profiles, reader);
    std::vector<Telling> stars;
    std::ranges::copy_if(tellings, std::back_inserter(stars), has_star, &Telling::star);
    std::multimap<std::size_t, const Telling*> by_section;
    for (const Telling& star : stars) by_section.emplace(star.section, &star);

    Body page;
    for (const Telling& telling : tellings) {
        if (telling.section == 0 || stars.size() == 1) take_missing(page, telling.star, "system");
    }
    const std::string stem = path.stem().string();
    const std::string_view title = split_remark(document.title).first;
    if (page.system.empty()) set_value(page, "system", title.empty() && !first_bad_utf8(stem) ? stem : title);

    for (std::size_t index = 0; index < seekers.size(); ++index) {
        Body& body = *seekers[index].body;
        if (const Telling* telling =
                telling_for(seekers[index].record->section, index, by_section, stars, document)) {
            if (!body.given.contains("star.type") || body.star_type == telling->star.star_type)
                take_missing(body, telling->star, "star.");
            take_missing(body, telling->star, "system");
            const bool is_one_of_several = by_section.begin()->first != by_section.rbegin()->first;
            if (is_one_of_several && telling->section > 0 && body.system.empty())
                set_value(body, "system", split_remark(document.sections[telling->section].title).first);
        }
        // A page about one planet does not name its system.
        if (page.system != body.name || seekers.size() > 1) take_missing(body, page, "system");
    }
    share_within_systems(seekers);

    const bool all_have_one = std::ranges::all_of(
        seekers, [](const StarSeeker& seeker) { return seeker.is_star || has_star(*seeker.body); });
    if (all_have_one || reader.complaint.empty()) return all_have_one;
    catalogue.errors.push_back(reader.complaint + "; using a star like the Sun");
    return true;
}

}  // namespace terrella
