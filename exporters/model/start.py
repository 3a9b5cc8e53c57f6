"""Moves the start of a game to an eye, for Run from View."""

import math
from dataclasses import replace

import numpy as np

from .scene import Array, Object, Scene

_MAX_PITCH = 1.5  # radians, as in the game


def _unit(vector: Array) -> Array:
    return vector / np.linalg.norm(vector)


def _stand(player: Object, eye: Array, up: Array) -> None:
    """Its `world` stays, so that meshes and lights are compiled as for the true start."""
    assert player.physics and player.physics.player
    settings, sight = player.physics.player, -eye[:3, 2]
    rise = float(np.clip(sight @ up, -1, 1))
    # Looking straight down, it faces the top of the picture, and looking up, the bottom.
    ahead = sight if abs(rise) < 0.999 else -rise * eye[:3, 1]
    right = _unit(np.cross(ahead, up))
    world = np.identity(4)
    world[:3, :3] = np.column_stack([right, np.cross(up, right), up])
    world[:3, :3] *= np.linalg.norm(player.world[:3, :3], axis=0)
    world[:3, 3] = eye[:3, 3] - up * (settings.height - settings.radius)
    player.local = np.linalg.pinv(player.parent.world) @ world if player.parent else world
    pitch = float(np.clip(math.asin(rise), -_MAX_PITCH, _MAX_PITCH))
    player.physics = replace(player.physics, player=replace(settings, pitch=pitch))


def start_at(scene: Scene, eye: Array) -> None:
    """`eye` is a camera's matrix, with no scale. A scene with no player gets a camera there."""
    player = next((obj for obj in scene.objects if obj.physics and obj.physics.is_player), None)
    if player:
        gravity = np.array(scene.physics.gravity)
        _stand(player, eye, _unit(-gravity) if gravity.any() else np.array([0.0, 0.0, 1.0]))
    else:
        scene.camera = Object("(view)", eye, eye, is_stand_in=True, camera=scene.camera.camera)
        scene.objects.append(scene.camera)
        scene.cuts = []
