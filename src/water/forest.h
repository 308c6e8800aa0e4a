#pragma once

#include <span>

#include "sphere/mesh.h"

namespace terrella {

/// Of the tree that holds `member`, in a forest whose roots are their own parents. It shortens the path.
inline Cell root_in(std::span<Cell> parent, Cell member) {
    while (parent[member] != member) member = parent[member] = parent[parent[member]];
    return member;
}

}  // namespace terrella
