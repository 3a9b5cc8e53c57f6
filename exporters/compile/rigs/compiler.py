"""Compiles the sections of the rigs."""

from collections.abc import Callable, Iterator
from dataclasses import replace

import numpy as np

from ...format import rigs as records
from ...format.schema import NONE, Row
from ...model import rigging
from ...model.rigs import Poses
from ...model.scene import Array, Mesh, Object, Scene
from ..meshes.compiler import CompiledMesh, MeshCompiler
from ..transforms import placements
from . import motions
from .skeleton import Skeleton
from .skins import CompiledSkin, compile_skin


class RigCompiler:
    def __init__(self, scene: Scene) -> None:
        self._scene = scene
        skins = [mesh.skin for mesh in scene.mesh_users() if mesh.skin]
        self._skeletons = {
            rig: Skeleton(
                rig,
                rigging.used_bones(scene, rig),
                rigging.socket_bones(scene, rig),
                [skin for skin in skins if skin.rig is rig],
            )
            for rig in rigging.rigs_of(scene)
        }
        every = (poses for rig in self._skeletons for poses in rig.motions)
        self._motion_numbers = {poses: n for n, poses in enumerate(every)}
        self._numbers = {obj: n for n, obj in enumerate(obj for obj in scene.objects if obj.rig)}
        self._skins: list[CompiledSkin] = []

    def compile_skin(self, mesh: Mesh, name: str, meshes: MeshCompiler) -> CompiledMesh:
        """The skins must come first among the meshes, in the order of these calls."""
        assert mesh.skin
        at_rest = replace(mesh, positions=mesh.skin.positions)
        soup = meshes.wrapped(meshes.soup(at_rest), name)
        self._skins.append(compile_skin(soup, mesh.skin, self._skeletons[mesh.skin.rig]))
        return self._skins[-1].mesh

    def posing(self, armature: Object, poses: Poses) -> Row:
        """Return the record by which a clip poses an armature."""
        return {"rig": self._numbers[armature], "motion": self._motion_numbers[poses]}

    def _bones(self) -> Iterator[Row]:
        for skeleton in self._skeletons.values():
            positions = skeleton.usual_positions()
            for bone, parent in enumerate(skeleton.parents):
                yield {
                    "parent": NONE if parent is None else parent,
                    "bears_socket": skeleton.bears_socket[bone],
                    "position": positions[bone],
                    "center": skeleton.centers[bone],
                    "radius": skeleton.radii[bone],
                }

    def _motions(self) -> dict[str, Array]:
        """Motions with the same numbers share them, as those of duplicated characters do."""
        rows, total = [], 0
        firsts: dict[bytes, int] = {}
        for rig, skeleton in self._skeletons.items():
            for poses in rig.motions:
                words = motions.pack(skeleton, poses)
                if (first := firsts.setdefault(words.tobytes(), total)) == total:
                    total += len(words)
                rate, count = motions.ticks_per_frame(poses), len(skeleton.kept)
                rows.append(
                    {"keys": (first, len(words)), "bone_count": count, "ticks_per_frame": rate}
                )
        keys = np.frombuffer(b"".join(firsts), np.int16)
        return {"MOTN": records.MOTIONS.table(rows), "BKEY": records.BONE_KEYS.array(keys)}

    def sections(self, number_of: Callable[[Object], int]) -> dict[str, Array]:
        objects, skeletons = self._scene.objects, self._skeletons
        counts = [len(each.kept) for each in skeletons.values()]
        bones = {rig: (sum(counts[:n]), counts[n]) for n, rig in enumerate(skeletons)}
        numbers = self._numbers
        rigs = (
            {
                "object": number_of(obj),
                "bones": bones[obj.rig],
                "motion": self._motion_numbers[obj.rig.on_clock],
                "step": skeletons[obj.rig].step,
            }
            for obj in objects
            if obj.rig
        )
        skins = (
            {
                "object": number_of(obj),
                "rig": numbers[obj.deformer],
                "placement": placements(np.linalg.pinv(obj.mesh.skin.to_rig)[None])[0],
            }
            for obj in objects
            if obj.deformer and obj.mesh and obj.mesh.skin
        )
        sockets = (
            {
                "object": number_of(obj),
                "rig": numbers[obj.parent],
                "bone": skeletons[obj.socket.rig].numbers[obj.socket.bone],
            }
            for obj in objects
            if obj.socket and obj.parent
        )
        return {
            "RIGS": records.RIGS.table(rigs),
            "BONE": records.BONES.table(self._bones()),
            **self._motions(),
            "SKIN": records.SKINS.table(skins),
            "VBON": records.PAIR_BONES.join(skin.pair_bones for skin in self._skins),
            "CONE": records.CONES.table(cone for skin in self._skins for cone in skin.cones),
            "SOCK": records.SOCKETS.table(sockets),
        }
