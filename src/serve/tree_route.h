#pragma once

#include "http/message.h"

namespace terrella {

/// Whether it has a channel, or a planet with a latest.json.
bool is_published_tree(const Path& folder);

/// The files of a published tree. It follows no link below `folder`, and shows nothing hidden or unfinished.
HttpRoute tree_route(const Path& folder);

/// An answer with no body yet, for a file of the tree. `version` is empty for one outside a version's folder.
HttpResponse tree_file_response(std::string_view file_name, std::string_view version, std::string etag);

/// Without a leading slash.
std::string path_of(const HttpRequest& request);

}  // namespace terrella
