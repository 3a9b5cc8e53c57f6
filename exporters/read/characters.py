"""Reads the characters that rules send walking, and their clips and the player's."""

from collections.abc import Collection, Mapping
from dataclasses import replace
from typing import Any

import bpy
import numpy as np
from bpy.types import Action
from mathutils import Matrix, Vector

from ...addon import characters
from ...addon.physics import is_dynamic
from ...addon.rules.variables import rules_of
from ..format.physics import Gait
from ..model.physics import Player
from ..model.scene import Array, Object, Scene, transformed
from .prefabs import Prefabs

Source = bpy.types.Object
Gaits = Mapping[Source, Mapping[str, Action]]

_TURN_SPEED = 6.0  # radians a second
_HEIGHT = 1.8  # of a walker that has no mesh


def gaits_of(scene: bpy.types.Scene, sources: Collection[Source]) -> Gaits:
    """Return the player, and each object that a rule sends walking, with its actions by gait."""
    ordered = sorted(sources, key=lambda obj: obj.name_full)
    owners: list[Any] = [scene, *ordered]
    sent = {
        action.target or owner
        for owner in owners
        for rule in rules_of(owner)
        for action in rule.actions
        if action.type == "WALK_TO" and not rule.mute
    }
    return {
        obj: characters.chosen_gaits(obj)
        if obj.liminal64.player.enabled
        else characters.guess_gaits(characters.actions_for(obj))
        for obj in ordered
        if obj.liminal64.player.enabled or (obj in sent and not is_dynamic(obj))
    }


def _is_within(obj: Object | None, root: Object) -> bool:
    return obj is not None and (obj is root or _is_within(obj.parent, root))


def _walker(root: Object, family: list[Object], up: Vector) -> Player:
    """Fit a capsule to the family's meshes. It faces -Y, as characters in Blender do."""
    world = Matrix(root.world.tolist())
    frame = characters.upright_frame(world, up) @ Matrix.Rotation(np.pi, 3, "Z")
    meshes = [obj for obj in family if obj.mesh]
    solid = [obj for obj in meshes if not obj.physics or obj.physics.collision != "TRIGGER"]
    points: list[Array] = [transformed(o.world, o.mesh.positions) for o in solid if o.mesh]
    size, feet = Vector((_HEIGHT / 3, _HEIGHT / 3, _HEIGHT)), 0.0
    if points:
        local = (np.vstack(points) - root.world[:3, 3]) @ np.array(frame)
        size, feet = Vector(np.ptp(local, axis=0).clip(0.01)), -local[:, 2].min()
    turn = frame.to_quaternion().inverted() @ world.decompose()[1]
    capsule = size.z, characters.radius_for(size)
    return Player(*capsule, 0, 0, _TURN_SPEED, 0, False, False, feet=feet, turn=turn[:])


def enlist(scene: Scene, gaits: Gaits, objects: Mapping[Source, Object], prefabs: Prefabs) -> None:
    """Hand the walkers over to physics, and give them and the player their clips."""
    down = Vector(scene.physics.gravity)
    up = -down.normalized() if down.length else Vector((0, 0, 1))
    for source, root in (*objects.items(), *((c.source, c.model) for c in prefabs.copies())):
        if source not in gaits or not root.physics:
            continue
        family = [obj for obj in scene.objects if _is_within(obj, root)]
        if not root.physics.player:
            walker = _walker(root, family, up)
            root.physics = replace(root.physics, is_free=True, body=None, walker=walker)
        clips = sorted(scene.clips, key=lambda clip: clip.object is root)
        named = {c.name: (c.object, c.name) for c in clips if _is_within(c.object, root)}
        root.gaits = {
            Gait[gait.upper()]: named[action.name_full]
            for gait, action in gaits[source].items()
            if action.name_full in named
        }
        for obj in family:  # what follows a body is never solid, so it needs no tree
            if obj.deformer and obj.physics and obj.physics.collision == "AUTO" and obj is not root:
                obj.physics = replace(obj.physics, collision="NONE")
