// JSON that is written back as it was read: keys keep their order, and numbers their digits.
#pragma once

#include <nlohmann/json_fwd.hpp>
#include <optional>
#include <string>
#include <string_view>

namespace terrella {

/// A number that a double would spell differently is held as its text, in a binary value. So read numbers
/// with `number_in`, and write with `json_text`.
using Json = nlohmann::ordered_json;

/// Throws an `Error` that gives the line. A key that appears twice is one, since a value would be lost.
Json parse_exactly(std::string_view text);

std::optional<double> number_in(const Json& value);

/// Null if it is missing, or `object` is not one.
const Json& member(const Json& object, const std::string& key);

/// The outer `open_levels` have a line for each item, and whatever is deeper stays on that line.
std::string json_text(const Json& value, int open_levels = 0);

/// For a message: on one line, and cut short.
std::string excerpt_of(const Json& value);

/// Whether they are alike but for the order of keys, and numbers that differ by at most `tolerance`.
bool is_alike(const Json& a, const Json& b, double tolerance = 0);

/// Wherever `edited` has the double that `original` has in the same place, gives it the original's digits.
/// Keys that both have go back into the original's order, since JavaScript sorts those that are numbers.
void restore_form(Json& edited, const Json& original);

}  // namespace terrella
