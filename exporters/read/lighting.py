"""Reads lights and the world's colours."""

import math
from typing import Any

import bpy
import numpy as np

from ...addon.problems import Problem
from ..model.scene import Array, Light, Vector
from .film import Film
from .materials.colors import ColorReader
from .materials.graph import Socket
from .materials.shaders import read_shader

# What a white surface shows for each unit of a light's strength, as Cycles has it.
_BRIGHTNESS = {
    "SUN": 1 / math.pi,
    "POINT": 1 / (4 * math.pi**2),
    "SPOT": 1 / (4 * math.pi**2),
    "AREA": 1 / math.pi**2,
}


def _emitted(surface: Socket, is_camera_ray: bool) -> Array | None:
    """Return the one colour that nodes emit, or None if there is more to them."""
    colors = ColorReader(lambda _: None, is_camera_ray=is_camera_ray)
    try:
        emission = read_shader(surface, colors).emission
    except RecursionError:
        return None
    is_plain = emission.is_constant and not (colors.unsupported or colors.lacks_image)
    return emission.factor if is_plain else None


def _vector(color: Array) -> Vector:
    return tuple(color.clip(0).tolist())


def _node_color(light: Any, film: Film) -> Array | None:
    """Only Cycles reads a light's nodes."""
    surface = film.surface(light) if film.uses_cycles else None
    return _emitted(surface, is_camera_ray=False) if surface else np.ones(3)


def light_color(evaluated: bpy.types.Object, film: Film) -> Vector:
    """Return `Light.color` on the current frame."""
    light = evaluated.data
    strength = light.energy * 2 ** getattr(light, "exposure", 0) * _BRIGHTNESS[light.type]
    if not getattr(light, "normalize", True):
        strength *= light.area(matrix_world=evaluated.matrix_world)
    if film.uses_cycles:
        is_opening = light.type == "AREA" and light.cycles.is_portal
        strength *= evaluated.visible_diffuse and not is_opening
    else:
        strength *= light.diffuse_factor
    color = np.array(light.color) * strength * film.gain / film.boost
    if getattr(light, "use_temperature", False):
        color *= np.array(light.temperature_color)
    nodes = _node_color(light, film)
    return _vector(color if nodes is None else color * nodes)


def read_light(
    evaluated: bpy.types.Object, owner: str, film: Film, problems: list[Problem]
) -> Light:
    light = evaluated.data
    if light.type in {"SPOT", "AREA"}:
        message = (
            f'"{owner}" shines in every direction on the console, which has no '
            f"{light.type.lower()} lights. Bake the lighting to keep its shape."
        )
        problems.append(Problem("NOTE", message, owner))
    if _node_color(light, film) is None:
        message = (
            f'The nodes of "{owner}" give more than one colour, so the game leaves them out. '
            "Bake the lighting to keep their effect."
        )
        problems.append(Problem("WARNING", message, owner))
    return Light(light_color(evaluated, film), light.type == "SUN")


def read_world(
    world: bpy.types.World | None, film: Film, problems: list[Problem]
) -> tuple[Vector, Vector]:
    """Return the colour that the camera sees, and the one that lights the scene."""
    if world is None:
        return (0.0, 0.0, 0.0), (0.0, 0.0, 0.0)
    surface, plain = film.surface(world), np.array(world.color)
    colors = [_emitted(surface, is_camera) if surface else plain for is_camera in (True, False)]
    if any(color is None for color in colors):
        message = (
            f'The world "{world.name}" is more than one colour, so its viewport colour stands in. '
            "For a sky, put a Copy Camera constraint on a dome."
        )
        problems.append(Problem("NOTE", message))
    seen, lighting = (film.gain * (plain if color is None else color) for color in colors)
    if film.uses_cycles:
        seen *= world.cycles_visibility.camera
        lighting *= world.cycles_visibility.diffuse
    return _vector(seen), _vector(lighting / film.boost)
