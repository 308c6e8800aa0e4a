// The keys of a definition. Table cells, JSON values and --set all go through `set_value`.
#pragma once

#include <span>
#include <string_view>
#include <variant>

#include "body/body.h"
#include "body/quantity.h"

namespace terrella {

struct BodyKey {
    std::string_view name;
    std::variant<std::string Body::*, double Body::*, std::int64_t Body::*, bool Body::*, PlanetClass Body::*,
                 Hydrosphere Body::*, Atmosphere Body::*, Tectonics Body::*>
        member;
    Measure measure = Measure::plain;
    Range bounds = {};
};

/// In the order in which definitions are written.
std::span<const BodyKey> body_keys();

/// Throws, suggesting a near miss, if there is no such key.
const BodyKey& find_key(std::string_view name);

/// Gives the key the value written in `text`. "rand", or a blank such as "—", leaves it to be
/// derived. If the text will not do, throws with what would; the caller adds the place.
void set_value(Body& body, std::string_view key, std::string_view text, Notation notation = {});

/// The same for a number in the key's own unit. `text` is what it was worked out from, for the message.
void set_number(Body& body, std::string_view key, double number, std::string_view text);

/// Throws, with what it expected, unless `text` has exactly one reading within the bounds.
double read_number(std::string_view text, Measure measure, Range bounds, Notation notation);

/// The row of an enumeration that has this name or synonym. "Desert world" is named by its first word.
template <class Enum>
std::optional<Enum> find_kind(std::string_view text) {
    const std::string words = plain_words(split_remark(text).first);
    const std::size_t last_word = words.rfind(' ') + 1;
    const bool has_noun = last_word > 0 && is_listed(words.substr(last_word), "world,planet,moon");
    const std::string adjective = has_noun ? words.substr(0, last_word - 1) : words;
    const auto kinds = kinds_of(Enum{});
    for (std::size_t row = 0; row < kinds.size(); ++row) {
        if (adjective == plain_words(kinds[row].name) || is_listed(adjective, kinds[row].synonyms) ||
            is_listed(words, kinds[row].synonyms))
            return static_cast<Enum>(row);
    }
    return {};
}

/// Whether a cell says nothing: it is empty, a dash, "n/a" or the like.
bool is_blank(std::string_view text);

}  // namespace terrella
