"""Goes through a scene with the table, and says what the game will lack."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from typing import Any

from bpy.types import Material, Object, Scene, ViewLayer

from ....addon.physics import is_dynamic
from ....addon.portals.query import is_portal
from ....addon.problems import Problem
from ..instances import contents, copied_collection
from ..materials.fast64 import stored_settings
from ..materials.graph import node_trees
from . import bodies, looks, objects, scenes
from .rows import Gap, Site

TABLE = objects.ROWS | looks.ROWS | scenes.ROWS | bodies.ROWS
"""By the name of the type."""


@cache
def _gaps(kind: type) -> list[Gap]:
    rows = (TABLE[base.__name__] for base in kind.__mro__ if base.__name__ in TABLE)
    return [gap for row in rows for gap in row.reported.values() if gap]


def _problems(owners: Iterable[Any], site: Site, user: str = "") -> Iterator[Problem]:
    for owner in filter(None, owners):
        for gap in _gaps(type(owner)):  # type: ignore[arg-type]
            if gap.matters(owner, site):
                name = getattr(owner, "name", "")
                yield Problem(
                    gap.severity, gap.message.format(object=f'"{user}"', name=f'"{name}"'), user
                )


def _parts(obj: Any, met: set[Material]) -> Iterator[Any]:
    """Yield what belongs to an object, less the materials that have been `met`."""
    yield from (obj, obj.rigid_body, obj.rigid_body_constraint)
    if obj.hide_render and not obj.animation_data:
        return
    yield from (obj.data, getattr(obj.data, "shape_keys", None))
    for modifier in (each for each in obj.modifiers if each.show_render):
        yield modifier
        if modifier.type == "PARTICLE_SYSTEM":
            yield modifier.particle_system.settings
    for material in {slot.material for slot in obj.material_slots} - met:
        met.add(material)
        if material and stored_settings(material) is None:
            yield material
            nodes = (node for tree in node_trees(material.node_tree) for node in tree.nodes)
            yield from (node for node in nodes if any(each.is_linked for each in node.outputs))


def survey(scene: Scene, layer: ViewLayer, exported: Sequence[Object]) -> Iterator[Problem]:
    moving = (obj.rigid_body for obj in exported if is_dynamic(obj))
    site = Site(scene, layer, {each.collision_collections[:] for each in moving})
    world = layer.world_override or scene.world
    whole = scene, scene.render, scene.view_settings, scene.rigidbody_world, layer, world
    yield from _problems(whole, site)
    met: set[Material] = set()
    members = cache(lambda group: sorted(contents([group]), key=lambda each: each.name_full))
    for obj in exported:
        if not is_portal(obj):
            yield from _problems(_parts(obj, met), site, obj.name)
        for member in members(copied_collection(obj)):
            if isinstance(member, Object):
                yield from _problems(_parts(member, met), site._replace(is_copied=True), obj.name)
