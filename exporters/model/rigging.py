"""Gives bones their sockets, and freezes the rigs that the game cannot or need not play."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from ...addon.problems import Problem
from ..format.constants import MAX_BONES
from .rigs import Rig, Socket
from .scene import Object, Scene

_STILL = 1e-6


class Sockets:
    """Makes an empty for each bone that something follows."""

    def __init__(self) -> None:
        self._made: dict[tuple[Object, str], Object] = {}

    def on(self, armature: Object, name: str) -> Object:
        """Return the socket of a bone, or the object itself if it has no such bone."""
        if not (armature.rig and name and name in armature.rig.names):
            return armature
        if (armature, name) not in self._made:
            bone = armature.rig.names.index(name)
            local = armature.rig.on_clock.matrices[0, bone].astype(float)
            self._made[armature, name] = Object(
                f"{armature.name}/{name}",
                armature.world @ local,
                local,
                armature,
                is_instance=armature.is_instance,
                is_stand_in=True,
                socket=Socket(armature.rig, bone),
            )
        return self._made[armature, name]

    def add_to(self, scene: Scene) -> None:
        """Aim the constraints and the actions that name a bone at its socket, and add them all."""
        for obj in scene.objects:
            obj.constraints = [
                replace(each, target=each.target and self.on(each.target, each.bone))
                for each in obj.constraints
            ]
        for _, rule in scene.all_rules():
            rule.actions[:] = (
                replace(each, place=each.place and self.on(each.place, each.bone))
                for each in rule.actions
            )
        scene.objects += self._made.values()


def rigs_of(scene: Scene) -> dict[Rig, list[Object]]:
    """Return each rig with the armatures that share it."""
    found: dict[Rig, list[Object]] = {}
    for obj in scene.objects:
        if obj.rig:
            found.setdefault(obj.rig, []).append(obj)
    return found


def socket_bones(scene: Scene, rig: Rig) -> set[int]:
    return {obj.socket.bone for obj in scene.objects if obj.socket and obj.socket.rig is rig}


def used_bones(scene: Scene, rig: Rig) -> set[int]:
    """Return the bones that hold a vertex or a socket. The game has no others."""
    used = socket_bones(scene, rig)
    for mesh in scene.mesh_users():
        if mesh.skin and mesh.skin.rig is rig:
            used.update(np.unique(mesh.skin.bones[mesh.triangles]).tolist())
    return used


def freeze(scene: Scene, rig: Rig) -> None:
    """Leave the rig's meshes and sockets in one pose."""
    for obj in scene.objects:
        if obj.socket and obj.socket.rig is rig:
            obj.socket = None
        if obj.mesh and obj.mesh.skin and obj.mesh.skin.rig is rig:
            obj.mesh, obj.deformer = obj.mesh.skin.frozen, None
        if obj.rig is rig:
            obj.rig = None
    scene.clips = [
        replace(clip, poses={obj: poses for obj, poses in clip.poses.items() if obj.rig})
        for clip in scene.clips
    ]


def settle(scene: Scene) -> Iterator[Problem]:
    """Freeze the rigs that never move, and those that have too many bones."""
    for rig, (armature, *_) in rigs_of(scene).items():
        used = sorted(used_bones(scene, rig))
        first = rig.on_clock.matrices[0, used]
        if all(np.allclose(each.matrices[:, used], first, atol=_STILL) for each in rig.motions):
            freeze(scene, rig)
        elif len(used) > MAX_BONES:
            freeze(scene, rig)
            message = (
                f'"{armature.name}" stays in one pose, since {len(used)} of its bones move '
                f"something, and the limit is {MAX_BONES}. Merge small bones, such as the "
                "fingers' and the face's, into their parents."
            )
            yield Problem("WARNING", message, armature.selectable_name)


def freeze_largest(scene: Scene) -> Problem | None:
    """Make room in memory, if there is a rig left to freeze."""
    rigs = rigs_of(scene)
    if not rigs:
        return None
    rig = max(rigs, key=lambda each: sum(poses.matrices.size for poses in each.motions))
    freeze(scene, rig)
    message = (
        f'"{rigs[rig][0].name}" stays in one pose, since the console has no memory left to play '
        "it. Remove or shorten some of its actions, or simplify the scene."
    )
    return Problem("WARNING", message, rigs[rig][0].selectable_name)
