"""Compiles colliders, bodies, the player and the walls."""

from dataclasses import asdict
from typing import Any

import numpy as np

from ....addon.problems import Problem
from ...format import physics as records
from ...format.constants import MAX_BODIES, MAX_TREE_POINTS
from ...format.physics import BodyFlag, CollisionMode
from ...format.schema import NONE, Row, Section
from ...model.physics import Body, ObjectPhysics, Player, Walls
from ...model.scene import Array, Mesh, Object, Scene
from ..text import Text
from .shapes import fit_shape
from .trees import Tree, bounding_tree, build_tree

_SPARE_BODIES = 16
_STEPS_A_SECOND = 60
_NOT_SOLID = ObjectPhysics(collision="NONE")
_MODES = {
    "NONE": CollisionMode.NEVER,
    "AUTO": CollisionMode.WHEN_SHOWN,
    "ALWAYS": CollisionMode.ALWAYS,
    "TRIGGER": CollisionMode.TRIGGER,
}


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
            if tree and len(tree.points) > MAX_TREE_POINTS:
                message = (
                    f'"{obj.name}" has {len(tree.points):,} vertices, and a solid mesh can have '
                    f"{MAX_TREE_POINTS:,}. Simplify it, or set its Collision to None"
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
            rows.append(
                {
                    "first_node": node,
                    "depth": tree.depth,
                    "faces": faces,
                    "points": points,
                    "origin": tree.origin,
                    "step": tree.step,
                }
            )
            node, face, point = node + len(tree.nodes), sum(faces), sum(points)

        def joined(section: Section, name: str) -> Array:
            return section.join(section.array(getattr(tree, name)) for tree in self._trees)

        return {
            "TREE": records.TREES.table(rows),
            "NODE": joined(records.NODES, "nodes"),
            "FACE": joined(records.FACES, "faces"),
            "PNTS": joined(records.POINTS, "points"),
        }


def _body_row(obj: Object, body: Body, problems: list[Problem]) -> Row:
    kind, center, half = fit_shape(obj, body.shape, problems)
    return {
        "shape": kind,
        "flags": body.starts_asleep * BodyFlag.STARTS_ASLEEP
        | body.woken_by_walls * BodyFlag.WOKEN_BY_WALLS,
        "mass": max(body.mass, 1e-3),
        "velocity_kept": (1 - body.linear_damping) ** (1 / _STEPS_A_SECOND),
        "spin_kept": (1 - body.angular_damping) ** (1 / _STEPS_A_SECOND),
        "center": center,
        "half": half,
    }


def _player_row(scene: Scene, index: int, player: Player, gaits: list[Row]) -> Row:
    """Add the character's gaits to `gaits`."""
    clips = [(clip.object, clip.name) for clip in scene.clips]
    own = scene.objects[index].gaits
    row: dict[str, Any] = asdict(player) | {"gaits": (len(gaits), len(own))}
    gaits += ({"gait": gait, "clip": clips.index(clip)} for gait, clip in own.items())
    flags = row.pop("inverts_look") * records.PlayerFlag.INVERTS_LOOK
    flags |= row.pop("has_crosshair") * records.PlayerFlag.CROSSHAIR
    return {"object": index, "flags": flags, **row}


def _mode(obj: Object, physics: ObjectPhysics) -> int:
    """A passive rigid body that is never shown is there to be a barrier, as it is in Blender."""
    unseen = not obj.motion.visible.any() if obj.motion else obj.hidden
    barrier = unseen and physics.is_passive and physics.collision == "AUTO"
    return _MODES["ALWAYS" if barrier else physics.collision]


def _wall_sections(walls: Walls, text: Text) -> dict[str, Array]:
    row = {
        "enabled": walls.enabled,
        "names": [text.add(name) for name in walls.names],
        "near_distance": -1 if walls.near is None else walls.near,
        "far_distance": -1 if walls.far is None else walls.far,
        "friction": walls.friction,
        "restitution": walls.restitution,
        "epsilon": walls.epsilon,
        "open_faces": sum(1 << wall for wall in walls.open_faces),
        "margin": walls.margin,
    }
    tags = (
        {"wall": wall, "text": text.add(tag)}
        for wall, words in enumerate(walls.tags)
        for tag in words
    )
    return {"WALL": records.WALLS.table([row]), "WTAG": records.WALL_TAGS.table(tags)}


def _check_counts(scene: Scene, players: list[Row], bodies: int, problems: list[Problem]) -> None:
    if len(players) > 1:
        first, second = (scene.objects[row["object"]].name for row in players[:2])
        message = f'"{first}" and "{second}" are both players. Turn Player off on one of them'
        problems.append(Problem("ERROR", message, second))
    if bodies > MAX_BODIES:
        message = (
            f"The scene has {bodies} dynamic rigid bodies and walkers, and the runtime can have "
            f"{MAX_BODIES}. Delete some, or make them passive"
        )
        problems.append(Problem("ERROR", message))


def compile_physics(scene: Scene, text: Text, problems: list[Problem]) -> dict[str, Array]:
    trees = _Trees(problems)
    colliders: list[Row] = []
    bodies: list[Row] = []
    players: list[Row] = []
    walkers: list[Row] = []
    gaits: list[Row] = []
    for index, obj in enumerate(scene.objects):
        physics = obj.physics if obj.physics and not obj.portal else _NOT_SOLID
        tree = body = NONE
        if physics.is_free and physics.player:
            players.append(_player_row(scene, index, physics.player, gaits))
        elif physics.walker:
            walkers.append(_player_row(scene, index, physics.walker, gaits))
        elif physics.body and (physics.is_free or obj.switches_body):
            body = len(bodies)
            bodies.append(_body_row(obj, physics.body, problems))
            tree = trees.for_solid(obj) if obj.switches_body else NONE
        elif physics.collision == "TRIGGER":
            tree = trees.for_trigger(obj, physics.empty_size)
        elif physics.collision != "NONE":
            tree = trees.for_solid(obj)
        colliders.append(
            {
                "mode": _mode(obj, physics),
                "tree": tree,
                "body": body,
                "friction": physics.friction,
                "restitution": physics.restitution,
            }
        )
    _check_counts(scene, players, len(bodies) + len(walkers), problems)

    room = max(MAX_BODIES - len(bodies) - len(walkers), 0)
    spare = min(scene.spare_objects, _SPARE_BODIES, room) if bodies or walkers else 0
    return {
        "PHYS": records.PHYSICS.table([{"spare_bodies": spare, "gravity": scene.physics.gravity}]),
        "COLL": records.COLLIDERS.table(colliders),
        "BODY": records.BODIES.table(bodies),
        "PLYR": records.PLAYERS.table(players),
        "WALK": records.WALKERS.table(walkers),
        "GAIT": records.GAITS.table(gaits),
        **_wall_sections(scene.physics.walls, text),
        **trees.sections(),
    }
