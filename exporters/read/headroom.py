"""Keeps strong light on dark surfaces as bright as it is in Blender.

The console's light stops at white before it is multiplied by a surface's colour. So where the light
is stronger than that, it is dimmed and every surface brightened alike, as far as the palest allows.
"""

from dataclasses import replace

import numpy as np
from bpy.types import Depsgraph, Scene

from ...addon.problems import Problem
from ..model.material import Material
from ..model.pixels import decode
from .film import Film
from .lighting import light_color, read_world
from .materials.reader import MaterialReader
from .unkeyed import is_animated

_WHITE = 1.1  # light up to which nothing need be done
_SPARE = 1.2  # since a light is made a little stronger as it is fitted
_SHOWS = 2.0  # the factor by which light must fall short to be mentioned


def _palest(material: Material, has_colors: bool) -> float:
    if material.hand_tuned or has_colors:
        return 1.0
    texel = decode(material.textures[0].pixels)[..., :3].max() if material.textures else 1
    return float(texel * decode(np.array(material.primitive))[:3].max())


def film_of(scene: Scene, depsgraph: Depsgraph, problems: list[Problem]) -> Film:
    """Return the scene's film, with the boost that it needs and has room for."""
    film = Film.of(scene)
    lights = [obj for obj in depsgraph.objects if obj.type == "LIGHT"]
    suns = [obj for obj in lights if obj.data.type == "SUN" and not obj.original.hide_render]
    ambient = read_world(depsgraph.view_layer.world_override or scene.world, film, [])[1]
    strongest = max((max(light_color(sun, film)) for sun in suns), default=0) + max(ambient)
    wanted = max(strongest, film.gain if len(suns) < len(lights) else 0)
    if wanted <= _WHITE or any(is_animated(obj.original.data) for obj in lights):
        return film

    users = {
        material and material.original: each.object.original
        for each in depsgraph.object_instances
        if each.object.type == "MESH" and len(each.object.data.polygons)
        for material in [slot.material for slot in each.object.material_slots] or [None]
    }
    reader, shades = MaterialReader([], film=Film(film.uses_cycles)), []
    for source, obj in users.items():
        material = reader.read_unbaked(depsgraph.view_layer.material_override or source, obj)
        changes = bool(source and (is_animated(source) or is_animated(source.node_tree)))
        if material.lit:
            shades.append(1 if changes else _palest(material, reader.has_colors(material)))
    if not shades:
        return film
    boost = max(min(_SPARE * wanted, 1 / max(*shades, 1e-3)), 1)
    if min(strongest, 1 / max(min(shades), 1e-3)) > _SHOWS * boost:
        message = (
            "The light is stronger than the console can make it, so dark surfaces come out darker "
            "than in Blender. Weaken the sun or the world, and make those surfaces paler."
        )
        problems.append(Problem("NOTE", message))
    return replace(film, boost=boost)
