"""Reads lights and the world's colour."""

import math

import bpy

from ...addon.problems import Problem
from ..model.scene import Light, Vector

# What a white surface shows for each unit of a light's strength, as Cycles has it.
_BRIGHTNESS = {
    "SUN": 1 / math.pi,
    "POINT": 1 / (4 * math.pi**2),
    "SPOT": 1 / (4 * math.pi**2),
    "AREA": 1 / math.pi**2,
}


def read_light(evaluated: bpy.types.Object, owner: str, problems: list[Problem]) -> Light:
    light = evaluated.data
    if light.type in {"SPOT", "AREA"}:
        message = (
            f'"{owner}" shines in every direction on the console, which has no '
            f"{light.type.lower()} lights. Bake the lighting to keep its shape."
        )
        problems.append(Problem("NOTE", message, owner))
    strength = light.energy * 2 ** getattr(light, "exposure", 0) * _BRIGHTNESS[light.type]
    return Light(tuple(max(0.0, strength * c) for c in light.color), light.type == "SUN")


def read_world_color(world: bpy.types.World | None, problems: list[Problem]) -> Vector:
    if world is None:
        return 0.0, 0.0, 0.0
    tree = world.node_tree if bpy.app.version >= (5, 0) or world.use_nodes else None
    output = tree and tree.get_output_node("ALL")
    links = output.inputs["Surface"].links if output else ()
    if not links:
        return world.color[:]
    node = links[0].from_node
    if node.type in {"BACKGROUND", "EMISSION"}:
        color, strength = node.inputs["Color"], node.inputs["Strength"]
        if color.is_linked and color.links[0].from_node.type == "RGB":
            color = color.links[0].from_socket
        if (color.is_output or not color.is_linked) and not strength.is_linked:
            return tuple(max(0.0, c * strength.default_value) for c in color.default_value[:3])
    message = (
        f'The world "{world.name}" is more than one colour, so its viewport colour stands in. '
        "For a sky, put a Copy Camera constraint on a dome."
    )
    problems.append(Problem("NOTE", message))
    return world.color[:]
