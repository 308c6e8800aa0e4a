#pragma once

#include "sphere/field_stack.h"

namespace terrella {

/// One field: patches of one rock or another.
FieldStack provinces_of(int nside, Key key);

}  // namespace terrella
