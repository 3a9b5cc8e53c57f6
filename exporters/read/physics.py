"""Reads rigid bodies, collision settings, the player and the walls."""

from typing import Any

import bpy
import numpy as np

from ...addon.frustum import FACES
from ...addon.physics import gravity_of, is_dynamic
from ...addon.problems import LiminalError, Problem
from ...addon.tags import split_tags
from ...addon.walls import query as walls
from ..format.physics import Wall
from ..model.physics import Body, ObjectPhysics, Player, ScenePhysics, Walls
from ..model.player_mesh import player_mesh
from ..model.scene import Scene

_FROM_ABOVE = -0.25  # the pitch at which a third-person camera starts


def read_object(
    obj: bpy.types.Object, scene: bpy.types.Scene, problems: list[Problem], switches: bool = False
) -> ObjectPhysics:
    """`switches` says that keyframes make it a dynamic body for part of the time."""
    player = obj.liminal64.player
    if player.enabled:
        radius = min(player.radius, player.height / 3)
        moves = player.speed, player.jump, player.turn_speed, player.step_share
        looks: tuple[Any, ...] = player.use_invert_look, player.use_crosshair
        if player.view == "THIRD":
            looks = player.use_invert_look, False, _FROM_ABOVE, player.camera_distance
        return ObjectPhysics(True, player=Player(player.height, radius, *moves, *looks))

    collision = obj.liminal64.physics.collision
    rigid = obj.rigid_body
    if rigid is None:
        size = obj.empty_display_size if obj.type == "EMPTY" else 0.0
        return ObjectPhysics(collision=collision, empty_size=size)
    body = _read_body(obj, scene) if switches or is_dynamic(obj) else None
    if body and collision in {"NONE", "TRIGGER"}:
        message = (
            f'"{obj.name}" is a dynamic rigid body, so it is solid whatever its Collision says. '
            "Remove its Rigid Body, or make it solid"
        )
        problems.append(Problem("WARNING", message, obj.name))
        collision = "AUTO"
    surface = (rigid.friction, rigid.restitution)
    is_free = body is not None and not switches
    return ObjectPhysics(is_free, collision, *surface, body, is_passive=body is None)


def _read_body(obj: bpy.types.Object, scene: bpy.types.Scene) -> Body:
    rigid = obj.rigid_body
    try:
        woken = walls.wakes(scene.liminal64.walls, split_tags(obj.liminal64.tags))
    except LiminalError:  # the walls report it themselves
        woken = True
    return Body(
        rigid.collision_shape,
        rigid.mass,
        rigid.linear_damping,
        rigid.angular_damping,
        rigid.use_deactivation and rigid.use_start_deactivated,
        woken,
    )


def read_scene(scene: bpy.types.Scene) -> ScenePhysics:
    settings = scene.liminal64.walls
    return ScenePhysics(
        gravity_of(scene)[:],
        Walls(
            walls.has_walls(scene),
            walls.names(scene),
            tuple(walls.wall_tags(settings, face) for face in FACES),
            settings.near if settings.use_near else None,
            settings.far if settings.use_far else None,
            settings.friction,
            settings.restitution,
            settings.epsilon,
            tuple(wall for wall in Wall if wall.name not in settings.faces),
            settings.margin,
        ),
    )


def add_player_mesh(scene: Scene) -> None:
    """Give a capsule to a player that has no mesh, of its own or among its descendants."""
    with_mesh = set()
    for obj in scene.objects:
        ancestor = obj if obj.mesh else None
        while ancestor and ancestor not in with_mesh:
            with_mesh.add(ancestor)
            ancestor = ancestor.parent
    for obj in scene.objects:
        if obj.physics and obj.physics.is_player and obj not in with_mesh:
            scale = np.linalg.norm(obj.world[:3, :3], axis=0).clip(min=1e-6)
            obj.mesh = player_mesh(obj.physics.player, scale)
