#pragma once

#include "tables/document.h"

namespace terrella {

/// An .xlsx or .ods file, with a section and a table for each worksheet. A formula gives its saved value.
Document read_workbook(const Path& path);

}  // namespace terrella
