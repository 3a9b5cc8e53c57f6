"""Has Cycles draw a scene of Fast64 materials, whose own node groups are not there without Fast64.

The combiner is rebuilt from nodes, in sRGB numbers as on the console, and under even white light.
"""

from pathlib import Path, PureWindowsPath

import bpy
import numpy as np
from material_support import CUT_OUT, TRANSLUCENT, Nodes
from PIL import Image

SPHERE_MAP = (1, 0, 1)  # which has no equal in Cycles, and is only marked


def _image(stored, folder):
    if not isinstance(stored, bpy.types.Image):
        return None
    path = folder / PureWindowsPath(stored.filepath).name
    image = stored if all(stored.size) else path.exists() and bpy.data.images.load(str(path))
    if image:
        image.colorspace_settings.is_data, image.alpha_mode = True, "CHANNEL_PACKED"
    return image or None


def _texel(n, slot, folder):
    """Return colour and alpha."""
    image = _image(slot.get("tex"), folder)
    if image is None:
        return (0.8,) * 3, 1
    uv = n.SeparateXYZ(n.TexCoord().outputs["UV"])
    axes = []
    for key, place in zip(
        "ST", (uv.outputs[0], n.Math(1, uv.outputs[1], operation="SUBTRACT")), strict=True
    ):
        if slot[key].get("clamp"):
            place = n.Clamp(place, 0.01, 0.99)
        elif slot[key].get("mirror"):
            place = n.Math(place, 1, operation="PINGPONG")
        axes.append(place)
    texture = n.texture(image, n.CombineXYZ(axes[0], n.Math(1, axes[1], operation="SUBTRACT")))
    format = slot.get("tex_format", 7)
    color = n.RGBToBW(texture) if format <= 4 else texture
    return color, color if format <= 1 else texture.outputs["Alpha"]


def _combine(n, combiner, suffix, inputs):
    a, b, c, d = (inputs.get(combiner[key + suffix], (0, 0, 0)) for key in "ABCD")
    return n.VectorMath(n.VectorMath(a, b, operation="SUBTRACT"), c, d, operation="MULTIPLY_ADD")


def _rebuild(material, folder):
    settings = material["f3d_mat"]
    rdp, n = settings["rdp_settings"], Nodes(tree=material.node_tree)
    n.tree.nodes.clear()
    texel, texel_alpha = _texel(n, settings["tex0"], folder)
    colors = {1: texel, 4: n.Attribute(attribute_name="Shade"), 6: (1, 1, 1)}
    alphas = {1: n.CombineXYZ(*[texel_alpha] * 3), 4: (1, 1, 1), 6: (1, 1, 1)}
    for number, key in ((3, "prim_color"), (5, "env_color")):
        *color, alpha = settings[key]
        colors[number], alphas[number] = np.power(color, 1 / 2.2), (alpha,) * 3
    cycles = rdp["g_mdsft_cycletype"] + 1
    for cycle in range(1, cycles + 1):
        colors[0] = _combine(n, settings[f"combiner{cycle}"], "", colors)
        alphas[0] = _combine(n, settings[f"combiner{cycle}"], "_alpha", alphas)
    mode = rdp[f"rendermode_preset_cycle_{cycles}"] if rdp["set_rendermode"] else None
    alpha = {CUT_OUT: n.Math(alphas[0], 0.5, operation="GREATER_THAN"), TRANSLUCENT: alphas[0]}.get(
        mode, 1
    )
    if rdp["g_cull_back"]:
        alpha = n.Math(alpha, n.NewGeometry().outputs["Backfacing"], operation="SUBTRACT")
    shown = n.Emission(SPHERE_MAP if rdp["g_tex_gen"] else colors[0])
    n.OutputMaterial(n.MixShader(alpha, n.BsdfTransparent(), shown))
    material.cycles.emission_sampling = "NONE"


def _add_shade(mesh):
    painted = mesh.color_attributes.get("Col")
    shade = np.ones(4 * len(painted.data if painted else mesh.loops), np.float32)
    if painted:
        painted.data.foreach_get("color_srgb", shade)
    domain = painted.domain if painted else "CORNER"
    mesh.attributes.new("Shade", "FLOAT_COLOR", domain).data.foreach_set("color", shade)


def render(folder, path):
    """Return RGBA bytes. This uses up the scene."""
    scene = bpy.context.scene
    if bpy.context.mode != "OBJECT":
        bpy.ops.object.mode_set(mode="OBJECT")
    for mesh in bpy.data.meshes:
        _add_shade(mesh)
    for material in bpy.data.materials:
        if material.get("is_f3d") and material.is_editable:
            _rebuild(material, Path(folder))
        elif material.is_editable and material.node_tree:
            material.node_tree.nodes.clear()
    scene.render.engine, scene.render.film_transparent = "CYCLES", True
    scene.render.resolution_percentage, scene.render.dither_intensity = 100, 0
    scene.render.image_settings.file_format = "PNG"
    scene.render.image_settings.color_mode, scene.render.image_settings.color_depth = "RGBA", "8"
    view = scene.view_settings
    view.view_transform, view.look, view.exposure, view.gamma = "Raw", "None", 0, 1
    scene.cycles.samples, scene.cycles.use_denoising, scene.cycles.filter_width = 1, False, 0.01
    scene.cycles.transparent_max_bounces, scene.cycles.device = 64, "CPU"
    scene.render.filepath = str(path)
    bpy.ops.render.render(write_still=True)
    return np.array(Image.open(path))
