#include "body/records.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <map>
#include <set>

#include "base/text.h"
#include "body/keys.h"
#include "body/layout.h"
#include "body/phrases.h"
#include "body/star.h"

namespace terrella {
namespace {

using Sign = Field::Sign;

/// A heading made only of these is part of what lies above it.
constexpr std::string_view general_words =
    "the,and,&,of,physical,orbit,orbital,rotation,characteristics,properties,parameters,data,statistics,"
    "stats,facts,"
    "quick,key,basic,general,overview,summary,profile,details,information,info,infobox,planetary,atmosphere,"
    "climate,"
    "geography,geology,environment,surface,hydrosphere,population,description,notes,star,stars,stellar,"
    "primary,sun";

bool is_general(std::string_view title) {
    return std::ranges::all_of(words_in(plain_words(title)),
                               [](const std::string& word) { return is_listed(word, general_words); });
}

/// "2. Planet: Dunmarrow (Ostrel II)" names Dunmarrow.
std::string name_in(std::string_view title) {
    title = split_remark(title).first;
    const std::size_t number = title.find_first_not_of("0123456789");
    if (number > 0 && number < title.size() && title.substr(number).starts_with(". "))
        title.remove_prefix(number + 2);
    const std::size_t colon = title.find(": ");
    if (colon != std::string_view::npos &&
        is_listed(plain_words(title.substr(0, colon)), "planet,moon,world,body"))
        title.remove_prefix(colon + 2);
    return std::string(trim(title));
}

enum class Subject : std::uint8_t { unknown, body, star };

Subject subject_of(const Profile& profile, bool is_prose, std::string_view title) {
    bool has_class = false;
    bool is_starlike = has_listed_word(title, "star,stars,stellar,primary") && is_general(title);
    bool names_star = false;
    int signs = 0;
    int sound_signs = 0;
    for (const Profile::Property& property : profile.properties) {
        const Heading heading = read_heading(property.label);
        if (heading.field == nullptr || is_blank(property.text)) continue;
        const Field& field = *heading.field;
        if (field.key == "planet_class") {
            has_class |= is_type_of_body(property.text);
            is_starlike |= is_type_of_star(property.text);
        }
        names_star |= field.sign == Sign::star;
        if (field.sign < Sign::bulk) continue;
        is_starlike |= has_solar_unit(property.text) || has_solar_unit(property.label);
        ++signs;
        const std::optional<double> value = parse_quantity(property.text, field.measure, {heading.unit});
        const bool is_planet_sized =
            (field.measure == Measure::km || field.measure == Measure::diameter_km) && value > 50 &&
            value < 2e5;
        const bool is_worded = field.key == "atmosphere" || field.key == "hydrosphere";
        sound_signs += is_planet_sized || (field.sign == Sign::planet && (value || is_worded)) ? 1 : 0;
    }
    if (has_class) return !is_prose || signs > 0 ? Subject::body : Subject::unknown;
    if (is_starlike) return Subject::star;
    if (sound_signs >= (is_prose ? 2 : 1) || (signs > 0 && !is_prose && !names_star)) return Subject::body;
    return names_star ? Subject::star : Subject::unknown;
}

std::set<std::string_view> keys_of(const std::vector<Record>& list) {
    std::set<std::string_view> keys;
    for (const Record& record : list) {
        for (const Cell& cell : record.cells) keys.insert(cell.key());
    }
    return keys;
}

class RecordFinder {
public:
    RecordFinder(const Document& document, const std::string& origin, Catalogue& catalogue)
        : document_(document),
          origin_(origin),
          catalogue_(catalogue),
          layout_(layout_of(document, origin, catalogue)) {}

    Records find() && {
        for (std::vector<Record>& list : layout_.lists) add_list(list);
        std::vector<Subject> subjects;
        for (const Profile& profile : layout_.profiles) {
            const Table& table = document_.tables[profile.table];
            subjects.push_back(
                subject_of(profile, table.form == TableForm::prose, document_.sections[table.section].title));
            if (subjects.back() == Subject::body) add_body(profile);
        }
        for (std::size_t i = 0; i < subjects.size(); ++i) {
            if (subjects[i] != Subject::body) add_other(layout_.profiles[i], subjects[i]);
        }
        for (Record& body : found_.bodies) find_parent(body);
        std::ranges::stable_sort(found_.bodies, {},
                                 [](const Record& body) { return std::pair(body.table, body.line); });
        if (!found_.bodies.empty()) tell_of_unused();
        return std::move(found_);
    }

private:
    /// The section whose heading says what a table in this one is about. The page's own title is 0.
    [[nodiscard]] std::size_t owner_of(std::size_t section) const {
        while (section > 0 && is_general(document_.sections[section].title))
            section = document_.sections[section].parent;
        return document_.sections[section].title == document_.title ? 0 : section;
    }

    [[nodiscard]] std::string name_of(std::size_t owner) const {
        const std::string& title = owner == 0 ? document_.title : document_.sections[owner].title;
        const bool is_default_sheet = title.starts_with("Sheet") && title.size() <= 7;
        return title.empty() || is_default_sheet ? Path(origin_).stem().string() : name_in(title);
    }

    /// The record that an earlier table began for this body, if there is one.
    Record* earlier(const Record& record) {
        for (const std::string_view name : {record.text_of("id"), record.text_of("name"), {record.name}}) {
            const auto found = by_name_.find(lower(name));
            if (name.empty() || found == by_name_.end()) continue;
            Record& other = found_.bodies[found->second];
            const auto differs = [&](std::string_view key) {
                return !record.text_of(key).empty() && !other.text_of(key).empty() &&
                       lower(record.text_of(key)) != lower(other.text_of(key));
            };
            if (!differs("id") && !differs("parent") && !differs("system")) return &other;
        }
        return nullptr;
    }

    void remember(std::size_t index) {
        const Record& record = found_.bodies[index];
        for (const std::string_view name : {record.text_of("id"), record.text_of("name"), {record.name}})
            by_name_.emplace(lower(name), index);
    }

    void add(Record record, bool may_join) {
        Record* const other = may_join ? earlier(record) : nullptr;
        if (other == nullptr) return found_.bodies.push_back(std::move(record));
        other->cells.insert(other->cells.end(), record.cells.begin(), record.cells.end());
        other->errors.insert(other->errors.end(), record.errors.begin(), record.errors.end());
    }

    /// A list of other facts goes on about the same bodies. One of the same facts is about others.
    void add_list(std::vector<Record>& list) {
        std::set<std::string_view> keys = keys_of(list);
        const auto known =
            std::ranges::count_if(keys, [&](std::string_view key) { return listed_keys_.contains(key); });
        const bool may_join = 2 * static_cast<std::size_t>(known) <= keys.size() + 1;
        listed_keys_.merge(keys);
        const std::size_t first = found_.bodies.size();
        for (Record& record : list) add(std::move(record), may_join);
        for (std::size_t index = first; index < found_.bodies.size(); ++index) remember(index);
    }

    Record record_of(const Profile& profile, Subject subject) {
        const Table& table = document_.tables[profile.table];
        const std::string origin = origin_of(table, document_, origin_);
        const int line = profile.properties.empty() ? 0 : profile.properties[0].line;
        Record record{{}, fmt::format("{}:{}", origin, line), profile.table, line, owner_of(table.section)};
        std::vector<std::shared_ptr<Column>> columns;
        for (const Profile::Property& property : profile.properties) {
            Heading heading =
                subject == Subject::star ? read_star_heading(property.label) : read_heading(property.label);
            const bool is_prose = table.form == TableForm::prose;
            if (heading.field == nullptr && !is_prose && subject == Subject::body && !property.label.empty())
                layout_.unused.emplace_back(property.label, fmt::format("{}:{}", origin, property.line));
            if (heading.field == nullptr) continue;
            if (heading.field->key == "planet" || heading.field->key == "moon") {
                // "Moon: Tally" tells of another body.
                if (heading.field->key == "moon" || !record.cells.empty()) continue;
                heading.field = &field_of("name");
            }
            if (!property.unit.empty()) heading.unit = property.unit;
            columns.push_back(std::make_shared<Column>(
                Column{heading, std::string(property.label), origin, DecimalMark::point, is_prose}));
            record.cells.push_back({columns.back(), property.text, property.line, property.index});
        }
        settle_notation(record.cells, columns, table.form, catalogue_);
        return record;
    }

    void add_body(const Profile& profile) {
        Record record = record_of(profile, Subject::body);
        const std::string& caption = document_.tables[profile.table].caption;
        if (record.text_of("name").empty())
            record.name = is_general(caption) ? name_of(record.section) : name_in(caption);
        const std::string name = record.name.empty() ? std::string(record.text_of("name")) : record.name;
        if (lower(name) == lower(name_of(record.section))) body_of_section_.emplace(record.section, name);
        add(std::move(record), true);
        remember(found_.bodies.size() - 1);
    }

    /// More about a body under its own heading, or else about the star and its system.
    void add_other(const Profile& profile, Subject subject) {
        Record record = record_of(profile, subject);
        record.name = name_of(record.section);
        const bool is_under_body = record.section > 0 || body_of_section_.contains(0);
        if (subject == Subject::unknown && is_under_body && earlier(record) != nullptr) {
            std::erase_if(record.cells,
                          [](const Cell& cell) { return cell.column->heading.field->sign == Sign::name; });
            return add(std::move(record), true);
        }
        std::erase_if(record.cells, [](const Cell& cell) {
            return cell.column->heading.field->sign != Sign::star && cell.key() != "system";
        });
        if (!record.cells.empty()) found_.stars.push_back(std::move(record));
    }

    /// Headings nest as bodies do, so what lies under a body's heading is its moon.
    void find_parent(Record& body) const {
        if (body_of_section_.empty() || !body.text_of("parent").empty()) return;
        const bool is_called_moon =
            is_under_moons(body.section) || has_listed_word(body.text_of("planet_class"), "moon");
        if (!is_called_moon && document_.sections[body.section].level == Section::bold_level) return;
        for (std::size_t section = body.section; section > 0 || is_called_moon;
             section = document_.sections[section].parent) {
            const auto found = body_of_section_.find(section);
            if (found != body_of_section_.end() && found->second != body.name &&
                found->second != body.text_of("name")) {
                body.parent = found->second;
                break;
            }
            if (section == 0) break;
        }
        if (!is_called_moon && !body.parent.empty()) {
            catalogue_.notices.push_back(
                fmt::format("{}: this lies under the heading of {}, so it is taken for its moon", body.place,
                            body.parent));
        }
    }

    [[nodiscard]] bool is_under_moons(std::size_t section) const {
        for (; section > 0; section = document_.sections[section].parent) {
            if (has_listed_word(document_.sections[section].title, "moon,moons,satellites")) return true;
        }
        return false;
    }

    void tell_of_unused() const {
        std::set<std::string> seen;
        std::vector<std::string> titles;
        for (auto [title, place] : layout_.unused) {
            std::ranges::replace(title, '\n', ' ');
            if (seen.insert(lower(title)).second) titles.push_back(title);
        }
        if (titles.empty()) return;
        catalogue_.notices.push_back(
            fmt::format("{}: columns not used: {}", layout_.unused[0].second, fmt::join(titles, ", ")));
    }

    const Document& document_;
    const std::string& origin_;
    Catalogue& catalogue_;
    PageLayout layout_;
    Records found_;
    /// By ID and by name, in lower case.
    std::map<std::string, std::size_t> by_name_;
    std::set<std::string_view> listed_keys_;
    std::map<std::size_t, std::string> body_of_section_;
};

}  // namespace

std::string_view Record::text_of(std::string_view key) const {
    const auto found = std::ranges::find_if(
        cells, [&](const Cell& cell) { return cell.key() == key && !is_blank(cell.text); });
    return found == cells.end() ? std::string_view() : found->text;
}

Records find_records(const Document& document, const std::string& origin, Catalogue& catalogue) {
    return RecordFinder(document, origin, catalogue).find();
}

}  // namespace terrella
