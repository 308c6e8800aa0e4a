#pragma once

#include "body/catalogue.h"

namespace terrella {

class Document;

/// Adds an entry for each body in a document's tables. Returns false, having added no entry, if it has none.
/// `path` is for messages, and names the system of a document with no title.
bool read_page(const Document& document, const Path& path, const Overrides& overrides, Catalogue& catalogue);

/// The same from a file. Throws an `Error` if it cannot be read.
bool read_page(const Path& path, const Overrides& overrides, Catalogue& catalogue);

}  // namespace terrella
