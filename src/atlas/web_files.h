// The atlas's own pages and scripts, which `web/` builds.
#pragma once

#include "http/message.h"

namespace terrella {

/// $TERRELLA_ATLAS if that is set, or else ../share/terrella/atlas from the program. It may not exist.
Path web_folder();

/// How to get them, if they are not there.
std::optional<std::string> missing_web_files();

/// Answers `/`, and the paths of those files.
HttpRoute web_files_route();

}  // namespace terrella
