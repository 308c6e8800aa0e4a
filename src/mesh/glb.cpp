#include "mesh/glb.h"

#include <algorithm>
#include <bit>
#include <nlohmann/json.hpp>

#include "base/bytes.h"
#include "base/error.h"
#include "base/numbers.h"

namespace terrella {
namespace {

using Json = nlohmann::ordered_json;
using Bytes = std::span<const std::uint8_t>;

static_assert(std::endian::native == std::endian::little && sizeof(ModelVertex) == 48);

/// glTF takes its numbers from OpenGL.
namespace gl {
constexpr int triangles = 4, unsigned_int = 5125, single_float = 5126;
constexpr int array_buffer = 34962, element_array_buffer = 34963;
constexpr int linear = 9729, linear_mipmap_linear = 9987, repeat = 10497, clamp_to_edge = 33071;
}  // namespace gl

std::size_t padded(std::size_t bytes) {
    return 4 * divide_up(bytes, 4);
}

/// The description, and the pieces of its one buffer, which stay where they are until they are written.
struct Gltf {
    /// Returns its index in the list.
    std::size_t add(const char* list, Json item) {
        json[list].push_back(std::move(item));
        return json[list].size() - 1;
    }

    std::size_t add_view(Bytes piece, Json view = Json::object()) {
        view.update({{"buffer", 0}, {"byteOffset", buffer_bytes}, {"byteLength", piece.size()}});
        pieces.push_back(piece);
        buffer_bytes += padded(piece.size());
        return add("bufferViews", std::move(view));
    }

    Json json{{"asset", {{"version", "2.0"}, {"generator", "Terrella"}}}};
    std::vector<Bytes> pieces;
    std::size_t buffer_bytes = 0;
};

Json add_geometry(Gltf& gltf, const Model& model) {
    const std::size_t view = gltf.add_view(
        bytes_of(model.vertices), {{"target", gl::array_buffer}, {"byteStride", sizeof(ModelVertex)}});
    const auto attribute = [&](std::size_t offset, const char* type) {
        return gltf.add("accessors", {{"bufferView", view},
                                      {"byteOffset", offset},
                                      {"count", model.vertices.size()},
                                      {"type", type},
                                      {"componentType", gl::single_float}});
    };
    const std::size_t positions = attribute(offsetof(ModelVertex, position), "VEC3");
    for (const auto axis : {&Vec3f::x, &Vec3f::y, &Vec3f::z}) {
        const auto along = [&](const ModelVertex& vertex) { return vertex.position.*axis; };
        const auto [least, most] = std::ranges::minmax(model.vertices, {}, along);
        gltf.json["accessors"][positions]["min"].push_back(along(least));
        gltf.json["accessors"][positions]["max"].push_back(along(most));
    }
    const Json attributes{{"POSITION", positions},
                          {"NORMAL", attribute(offsetof(ModelVertex, normal), "VEC3")},
                          {"TANGENT", attribute(offsetof(ModelVertex, tangent), "VEC4")},
                          {"TEXCOORD_0", attribute(offsetof(ModelVertex, u), "VEC2")}};
    const std::size_t corners =
        gltf.add_view(bytes_of(model.triangles), {{"target", gl::element_array_buffer}});
    const std::size_t indices = gltf.add("accessors", {{"bufferView", corners},
                                                       {"count", 3 * model.triangles.size()},
                                                       {"type", "SCALAR"},
                                                       {"componentType", gl::unsigned_int}});
    return {{"mode", gl::triangles}, {"attributes", attributes}, {"indices", indices}};
}

std::size_t add_material(Gltf& gltf, const Model& model) {
    const std::size_t sampler = gltf.add("samplers", {{"minFilter", gl::linear_mipmap_linear},
                                                      {"magFilter", gl::linear},
                                                      {"wrapS", model.wraps ? gl::repeat : gl::clamp_to_edge},
                                                      {"wrapT", gl::clamp_to_edge}});
    const auto texture = [&](const char* name, const Model::Png& png) {
        const std::size_t image = gltf.add(
            "images", {{"name", name}, {"mimeType", "image/png"}, {"bufferView", gltf.add_view(png)}});
        return Json{{"index", gltf.add("textures", {{"sampler", sampler}, {"source", image}})}};
    };
    const Json color = texture("color", model.color);
    const Json normal = texture("normal", model.normal);
    // The picture of roughness is grey: its green is the roughness, and its blue is cancelled.
    const Json surface{{"baseColorTexture", color},
                       {"metallicRoughnessTexture", texture("roughness", model.roughness)},
                       {"metallicFactor", 0}};
    return gltf.add("materials", {{"name", model.name},
                                  {"pbrMetallicRoughness", surface},
                                  {"normalTexture", normal},
                                  {"emissiveTexture", texture("emission", model.emission)},
                                  {"emissiveFactor", {1, 1, 1}}});
}

void write_chunks(const Gltf& gltf, AtomicFile& file) {
    std::string text = gltf.json.dump(-1, ' ', false, Json::error_handler_t::replace);
    text.resize(padded(text.size()), ' ');
    constexpr std::size_t header_bytes = 12 + 8 + 8;
    const std::size_t file_bytes = header_bytes + text.size() + gltf.buffer_bytes;
    if (file_bytes > UINT32_MAX)
        throw Error(file.path().string() + ": a .glb cannot hold over 4 GiB; lower --size or --vertices");
    const auto write_word = [&](std::size_t word) {
        file.write(bytes_of(std::array{static_cast<std::uint32_t>(word)}));
    };
    file.write("glTF");
    write_word(2);
    write_word(file_bytes);
    write_word(text.size());
    file.write("JSON" + text);
    write_word(gltf.buffer_bytes);
    file.write(std::string_view("BIN\0", 4));
    for (const Bytes piece : gltf.pieces) {
        file.write(piece);
        file.write(std::string(padded(piece.size()) - piece.size(), '\0'));
    }
}

}  // namespace

void write_glb(const Model& model, AtomicFile& file) {
    Gltf gltf;
    Json primitive = add_geometry(gltf, model);
    primitive["material"] = add_material(gltf, model);

    Json node{{"name", model.name},
              {"mesh", gltf.add("meshes", {{"name", model.name}, {"primitives", Json::array({primitive})}})},
              {"extras", {{"format", 1}}}};
    if (const Vec3 to = model.translation; to != Vec3{}) node["translation"] = {to.x, to.y, to.z};
    for (const auto& [key, value] : model.facts) node["extras"][key] = value;
    gltf.json["scene"] = gltf.add("scenes", {{"nodes", Json::array({gltf.add("nodes", node)})}});
    gltf.add("buffers", {{"byteLength", gltf.buffer_bytes}});
    write_chunks(gltf, file);
}

}  // namespace terrella
