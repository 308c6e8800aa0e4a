#pragma once

#include "http/message.h"
#include "serve/pack_shelf.h"

namespace terrella {

/// The tree that publishing these packs to every channel would make.
HttpRoute pack_route(std::shared_ptr<PackShelf> shelf);

}  // namespace terrella
