"""Builds the terrain of this folder in Blender, in metres, with X east and Y north.

    blender --python build_scene.py
    blender --background --python build_scene.py -- --render view.png --save terrain.blend
"""
import argparse
import json
import math
import sys
from pathlib import Path
from typing import Any

import bpy
import numpy as np
from mathutils import Vector


def own_folder() -> Path:
    """In the Scripting tab, __file__ is only the name of a text."""
    text = bpy.data.texts.get(Path(__file__).name)
    return Path(bpy.path.abspath(text.filepath) if text else __file__).resolve().parent


def load_image(entry: Any) -> Any:
    image = bpy.data.images.load(str(own_folder() / entry["file"]))
    if entry.get("color_space") != "srgb":
        image.colorspace_settings.is_data = True
    return image


def add_object(name: str, data: Any) -> Any:
    thing = bpy.data.objects.new(name, data)
    bpy.context.collection.objects.link(thing)
    return thing


def add_mesh(name: str, places: Any, uv: Any, quads: Any, material: Any) -> None:
    mesh = bpy.data.meshes.new(name)
    mesh.vertices.add(len(places))
    mesh.vertices.foreach_set("co", places.astype(np.float32).ravel())
    mesh.loops.add(quads.size)
    mesh.loops.foreach_set("vertex_index", quads.ravel())
    mesh.polygons.add(len(quads))
    mesh.polygons.foreach_set("loop_start", np.arange(0, quads.size, 4, dtype=np.int32))
    if bpy.app.version < (3, 6):
        mesh.polygons.foreach_set("loop_total", np.full(len(quads), 4, np.int32))
    mesh.polygons.foreach_set("use_smooth", np.ones(len(quads), bool))
    mesh.uv_layers.new().data.foreach_set("uv", uv.astype(np.float32)[quads].ravel())
    mesh.update()
    mesh.materials.append(material)
    add_object(name, mesh)


def grid_of(terrain: Any, heights: Any, most_vertices: int) -> tuple[Any, Any, Any]:
    """Places, UVs and quads. Each vertex is a sample, with its UV at the middle of that sample's pixel."""
    size, spacing_m, first = terrain["size"], terrain["spacing_m"], terrain["first_sample_m"]
    image = load_image(heights)
    pixels = np.empty((size, size, image.channels), np.float32)
    image.pixels.foreach_get(pixels.ravel())
    bpy.data.images.remove(image)

    kept = np.append(np.arange(0, size - 1, math.ceil((size - 1) / max(most_vertices - 1, 1))), size - 1)
    # Blender counts an image's rows from the bottom.
    column, row = (indices.ravel() for indices in np.meshgrid(kept, kept))
    places = np.stack([first["east"] + column * spacing_m, first["north"] - (size - 1 - row) * spacing_m,
                       pixels[row, column, 0]], axis=1)
    side = len(kept)
    south_west = np.arange(side * side, dtype=np.int32).reshape(side, side)[:-1, :-1].reshape(-1, 1)
    quads = south_west + np.array([0, 1, side + 1, side], np.int32)
    return places, (np.stack([column, row], axis=1) + 0.5) / size, quads


def new_material(name: str, maps: Any) -> Any:
    """With those of `maps` that a material can show."""
    material = bpy.data.materials.new(name)
    material.use_nodes = True
    nodes = material.node_tree.nodes
    inputs = next(node for node in nodes if node.type == "BSDF_PRINCIPLED").inputs
    # Blender 4 renamed two of them.
    sockets = {"color": inputs["Base Color"], "roughness": inputs["Roughness"],
               "emission": inputs.get("Emission Color") or inputs["Emission"]}
    (inputs.get("Specular IOR Level") or inputs["Specular"]).default_value = 0.1
    sockets["color"].default_value = (0.04, 0.035, 0.03, 1)
    sockets["roughness"].default_value = 0.9
    for place, (key, socket) in enumerate(sockets.items()):
        if key in maps:
            texture = nodes.new("ShaderNodeTexImage")
            texture.image, texture.extension = load_image(maps[key]), "EXTEND"
            texture.location = (-400, 300 - 300 * place)
            material.node_tree.links.new(texture.outputs["Color"], socket)
    inputs["Emission Strength"].default_value = 3 if "emission" in maps else 0
    return material


def add_terrain(terrain: Any, most_vertices: int, sea_level_m: Any) -> None:
    """The sea is a level sheet with the same pictures, in which water already has its colour and gloss."""
    maps = terrain["maps"]
    name = Path(maps["height"]["file"]).parent.name or "terrain"
    material = new_material(name, maps)
    places, uv, quads = grid_of(terrain, maps["height"], most_vertices)
    add_mesh(name, places, uv, quads, material)
    if sea_level_m is not None and places[:, 2].min() < sea_level_m:
        places, uv, quads = grid_of(terrain, maps["height"], 2)
        places[:, 2] = sea_level_m
        add_mesh(name + " sea", places, uv, quads, material)


def roughen(material: Any, spacing_m: float) -> None:
    """Bumps of up to some samples, without which coarse ground would look like clay."""
    nodes, link = material.node_tree.nodes, material.node_tree.links.new
    shader = next(node for node in nodes if node.type == "BSDF_PRINCIPLED")
    place, noise, bump = (nodes.new("ShaderNode" + kind) for kind in ("NewGeometry", "TexNoise", "Bump"))
    for column, node in enumerate((place, noise, bump)):
        node.location = (200 * column - 700, -400)
    for name, value in (("Scale", 0.05 / spacing_m), ("Detail", 6), ("Roughness", 0.55)):
        noise.inputs[name].default_value = value
    bump.inputs["Distance"].default_value = 7 * spacing_m
    link(place.outputs["Position"], noise.inputs["Vector"])
    link(noise.outputs[0], bump.inputs["Height"])
    link(bump.outputs["Normal"], shader.inputs["Normal"])


def add_apron(apron: Any, width_m: float) -> None:
    """Its sunken middle is a mesh apart, so that it does not bend the shading along the window's edge."""
    places, uv, quads = grid_of(apron, apron["maps"]["height"], apron["size"])
    is_sunk = np.abs(places[quads, :2].mean(axis=1)).max(axis=1) < width_m / 2
    material = new_material("apron", apron["maps"])
    roughen(material, apron["spacing_m"])
    for name, own in (("apron", quads[~is_sunk]), ("apron middle", quads[is_sunk])):
        used, renumbered = np.unique(own, return_inverse=True)
        add_mesh(name, places[used], uv[used], renumbered.astype(np.int32).reshape(-1, 4), material)


def add_features(features: Any) -> None:
    """Blocks share one mesh. The rest are empties, to hang effects on."""
    mesh = bpy.data.meshes.new("block")
    mesh.from_pydata([(0.5, 0.1, 0), (-0.1, 0.4, 0.1), (-0.5, -0.1, 0), (0.1, -0.4, 0.1), (0.1, 0, 0.4),
                      (0, 0, -0.4)], [], [face for i in range(4)
                                          for face in ((i, (i + 1) % 4, 4), ((i + 1) % 4, i, 5))])
    mesh.materials.append(new_material("block", {}))
    for kind in ("blocks", "vents", "cone_throats", "lake_fountains", "pits"):
        for number, item in enumerate(features[kind]):
            thing = add_object(f"{kind} {number}", mesh if kind == "blocks" else None)
            thing.location = (item["x"], item["y"], item["z"])
            thing.scale = (item.get("size_m", item.get("radius_m", 10)),) * 3
            thing.rotation_euler.z = -math.radians(item.get("heading_deg", 0))


def add_light_and_camera(manifest: Any) -> None:
    """The sun is in the south-west, and the camera looks north."""
    scene, width_m = bpy.context.scene, manifest["width_m"]
    sun = add_object("Sun", bpy.data.lights.new("Sun", "SUN"))
    sun.data.energy = 7
    sun.rotation_euler = (math.radians(76), 0, math.radians(-65))
    scene.world = bpy.data.worlds.new("Sky")
    scene.world.color = (0.09, 0.12, 0.17)
    scene.view_settings.view_transform = "Standard"

    lowest_m, highest_m = manifest["range_m"]
    reach_m = max(width_m, 2 * (highest_m - lowest_m))
    # With an apron, the ground fills the frame, so the camera can keep to the fine part.
    back, north = (Vector((0, -0.44, 0.2)), 0.02) if "apron" in manifest else (Vector((0, -1.1, 0.8)), -0.1)
    back *= reach_m
    scene.camera = add_object("Camera", bpy.data.cameras.new("Camera"))
    scene.camera.location = back + Vector((0, north * width_m, (lowest_m + highest_m) / 2))
    scene.camera.rotation_euler = back.to_track_quat("Z", "Y").to_euler()
    scene.camera.data.lens = 34
    views = [area.spaces.active for screen in bpy.data.screens for area in screen.areas
             if area.type == "VIEW_3D"]
    for view in (scene.camera.data, *views):
        view.clip_start, view.clip_end = reach_m / 2000, reach_m * 50
    for view in views:
        view.region_3d.view_perspective = "CAMERA"


def main() -> None:
    parser = argparse.ArgumentParser(prog="build_scene.py", description=__doc__)
    parser.add_argument("--vertices", type=int, default=2049, help="the most that meshes have across")
    parser.add_argument("--render", type=Path, help="a picture to render with Cycles")
    parser.add_argument("--width", type=int, default=1280, help="of that picture")
    parser.add_argument("--samples", type=int, default=32, help="for each of its pixels")
    parser.add_argument("--save", type=Path, help="a .blend to save")
    options = parser.parse_args(sys.argv[sys.argv.index("--") + 1:] if "--" in sys.argv else [])

    manifest = json.loads((own_folder() / "terrain.json").read_text(encoding="utf-8"))
    if not manifest["is_complete"]:
        raise RuntimeError("the export of this folder did not finish; run it again")
    # Only the cube, light and camera of an untouched start-up file are cleared away.
    if not bpy.data.filepath and set(bpy.data.objects.keys()) == {"Camera", "Cube", "Light"}:
        bpy.data.batch_remove(bpy.data.objects)
    for terrain in manifest["terrains"]:
        add_terrain(terrain, (options.vertices - 1) // manifest["tiles"] + 1, manifest["sea_level_m"])
    if "apron" in manifest:
        add_apron(manifest["apron"], manifest["width_m"])
    if "features" in manifest:
        add_features(json.loads((own_folder() / manifest["features"]).read_text(encoding="utf-8")))
    if not bpy.context.scene.camera:
        add_light_and_camera(manifest)

    scene = bpy.context.scene
    if options.render:
        scene.render.engine, scene.render.filepath = "CYCLES", str(options.render.resolve())
        # Not every build has a denoiser.
        scene.cycles.samples, scene.cycles.use_denoising = options.samples, False
        scene.render.resolution_x, scene.render.resolution_y = options.width, options.width * 5 // 8
        bpy.ops.render.render(write_still=True)
    if options.save:
        bpy.ops.wm.save_as_mainfile(filepath=str(options.save.resolve()))


if __name__ == "__main__":
    main()
