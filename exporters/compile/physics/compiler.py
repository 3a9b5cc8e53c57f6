"""Compiles colliders, bodies, the player and the walls."""

from dataclasses import astuple, dataclass
from typing import Any

import numpy as np

from ....addon.problems import Problem
from ...model.physics import Body, ObjectPhysics, Walls
from ...model.scene import Array, Mesh, Object, Scene
from .. import physics_records as records
from ..records import NONE, storable
from ..text import Text
from .shapes import fit_shape
from .trees import Tree, bounding_tree, build_tree

_SPARE_BODIES = 16
_STEPS_A_SECOND = 60
_NOT_SOLID = ObjectPhysics(collision="NONE")

Row = tuple[Any, ...]


@dataclass(frozen=True)
class CompiledPhysics:
    sections: dict[str, Array]
    memory: int
    """Bytes that the runtime takes for physics, beyond the sections."""


class _Trees:
    """The scene's trees, with one for each mesh however many objects use it."""

    def __init__(self, problems: list[Problem]) -> None:
        self._trees: list[Tree] = []
        self._by_mesh: dict[Mesh, int] = {}
        self._problems = problems

    def _add(self, tree: Tree | None) -> int:
        if tree is None:
            return NONE
        self._trees.append(tree)
        return len(self._trees) - 1

    def for_solid(self, obj: Object) -> int:
        if obj.mesh is None or not obj.mesh.surfaces:
            return NONE
        if obj.mesh not in self._by_mesh:
            tree = build_tree(obj.mesh.positions, obj.mesh.triangles)
            if tree and len(tree.points) > records.MAX_POINTS:
                message = (
                    f'"{obj.name}" has {len(tree.points):,} vertices, and a solid mesh can have '
                    f"{records.MAX_POINTS:,}. Simplify it, or set its Collision to None"
                )
                self._problems.append(Problem("ERROR", message, obj.name))
                tree = None
            self._by_mesh[obj.mesh] = self._add(tree)
        return self._by_mesh[obj.mesh]

    def for_trigger(self, obj: Object, empty_size: float) -> int:
        if obj.mesh:
            return self._add(bounding_tree(obj.mesh.positions.min(0), obj.mesh.positions.max(0)))
        if empty_size:
            return self._add(bounding_tree(np.full(3, -empty_size), np.full(3, empty_size)))
        message = f'"{obj.name}" is a trigger with no volume. Use a mesh with faces, or an empty'
        self._problems.append(Problem("WARNING", message, obj.name))
        return NONE

    def sections(self) -> dict[str, Array]:
        rows = []
        node = face = point = 0
        for tree in self._trees:
            faces, points = (face, len(tree.faces)), (point, len(tree.points))
            rows.append((node, tree.depth, faces, points, tree.origin, tree.step))
            node, face, point = node + len(tree.nodes), sum(faces), sum(points)

        def joined(name: str, dtype: np.dtype) -> Array:
            arrays = [getattr(tree, name) for tree in self._trees]
            return np.concatenate([np.zeros(0, dtype), *arrays]).astype(dtype.base)

        return {
            "TREE": _table(rows, records.TREE),
            "NODE": joined("nodes", records.NODE),
            "FACE": joined("faces", records.FACE),
            "PNTS": joined("points", records.POINT),
        }


def _table(rows: list[Row], dtype: np.dtype) -> Array:
    """Return the rows as records, with each float in the range that the runtime accepts."""
    table = np.array(rows, dtype)
    for column in (table[name] for name in dtype.names or () if dtype[name].base.kind == "f"):
        column[...] = storable(column)
    return table


def _body_row(obj: Object, body: Body, problems: list[Problem]) -> Row:
    kind, center, half = fit_shape(obj, body.shape, problems)
    flags = records.STARTS_ASLEEP * body.starts_asleep
    flags |= records.WOKEN_BY_WALLS * body.woken_by_walls
    kept = (1 - np.array([body.linear_damping, body.angular_damping])) ** (1 / _STEPS_A_SECOND)
    return kind, flags, max(body.mass, 1e-3), kept, center, half


def _mode(obj: Object, physics: ObjectPhysics) -> int:
    """A passive rigid body that is never shown is there to be a barrier, as it is in Blender."""
    unseen = not obj.motion.visible.any() if obj.motion else obj.hidden
    barrier = unseen and physics.is_passive and physics.collision == "AUTO"
    return records.MODES["ALWAYS" if barrier else physics.collision]


def _wall_sections(walls: Walls, text: Text) -> dict[str, Array]:
    near, far = (-1 if distance is None else distance for distance in (walls.near, walls.far))
    settings = (near, far, walls.friction, walls.restitution, walls.epsilon)
    names = [text.add(name) for name in walls.names]
    tags = [(wall, text.add(tag)) for wall, words in enumerate(walls.tags) for tag in words]
    return {
        "WALL": _table([(walls.enabled, names, settings)], records.WALLS),
        "WTAG": _table(tags, records.WALL_TAG),
    }


def _check_counts(scene: Scene, players: list[Row], bodies: int, problems: list[Problem]) -> None:
    if len(players) > 1:
        first, second = (scene.objects[row[0]].name for row in players[:2])
        message = f'"{first}" and "{second}" are both players. Turn Player off on one of them'
        problems.append(Problem("ERROR", message, second))
    if bodies > records.MAX_BODIES:
        message = (
            f"The scene has {bodies} dynamic rigid bodies, and the runtime can have "
            f"{records.MAX_BODIES}. Delete some, or make them passive"
        )
        problems.append(Problem("ERROR", message))


def compile_physics(scene: Scene, text: Text, problems: list[Problem]) -> CompiledPhysics:
    trees = _Trees(problems)
    colliders: list[Row] = []
    bodies: list[Row] = []
    players: list[Row] = []
    for index, obj in enumerate(scene.objects):
        physics = obj.physics if obj.physics and not obj.portal else _NOT_SOLID
        tree = body = NONE
        if physics.is_free and physics.player:
            players.append((index, astuple(physics.player)))
        elif physics.is_free and physics.body:
            body = len(bodies)
            bodies.append(_body_row(obj, physics.body, problems))
        elif physics.collision == "TRIGGER":
            tree = trees.for_trigger(obj, physics.empty_size)
        elif physics.collision != "NONE":
            tree = trees.for_solid(obj)
        surface = (physics.friction, physics.restitution)
        colliders.append((_mode(obj, physics), tree, body, surface))
    _check_counts(scene, players, len(bodies), problems)

    room = max(records.MAX_BODIES - len(bodies), 0)
    spare = min(scene.spare_objects, _SPARE_BODIES, room) if bodies else 0
    sections = {
        "PHYS": _table([(spare, scene.physics.gravity)], records.PHYSICS),
        "COLL": _table(colliders, records.COLLIDER),
        "BODY": _table(bodies, records.BODY),
        "PLYR": _table(players, records.PLAYER),
        **_wall_sections(scene.physics.walls, text),
        **trees.sections(),
    }
    slots = len(scene.objects) + scene.spare_objects
    portals = sum(obj.portal is not None for obj in scene.objects)
    memory = records.memory(slots, portals, len(bodies) + spare, len(players))
    return CompiledPhysics(sections, memory)
