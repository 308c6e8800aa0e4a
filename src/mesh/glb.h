#pragma once

#include <string>
#include <vector>

#include "base/atomic_file.h"
#include "mesh/terrain_mesh.h"

namespace terrella {

struct Model {
    using Png = std::vector<std::uint8_t>;

    std::string name;
    std::vector<ModelVertex> vertices;
    std::vector<ModelTriangle> triangles;
    Png color, normal, roughness, emission;
    /// Whether the textures' left edges meet their right.
    bool wraps = false;
    /// Where the mesh's origin lies in the scene.
    Vec3 translation;
    /// For the node's `extras`.
    std::vector<std::pair<std::string, double>> facts;
};

/// As binary glTF 2.0, with no extensions. Leaves the file uncommitted.
void write_glb(const Model& model, AtomicFile& file);

}  // namespace terrella
