// The files on which a source depends, for telling whether it has changed.
#pragma once

#include <set>
#include <string>
#include <vector>

#include "base/files.h"
#include "body/body.h"

namespace terrella {

/// Its own ground or sketch, the terrella.toml by which that is read, and the recipes of its sites.
std::vector<Path> files_named_by(const Body& body);

/// These, and all that the recipes and definitions among them name in turn.
std::set<Path> files_behind(std::vector<Path> files);

/// Of all the files behind these, with their side files. Empty if one is a database, is missing, or has
/// been saved since it was `read_at`.
std::string digest_of_inputs(const std::vector<Path>& files, std::filesystem::file_time_type read_at =
                                                                 std::filesystem::file_time_type::max());

}  // namespace terrella
