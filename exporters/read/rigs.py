"""Reads armatures, the meshes that they deform and the objects that hang from their bones."""

from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import ExitStack
from dataclasses import replace
from functools import partial

import bpy
import numpy as np

from ...addon.problems import Problem
from ..limits import MAX_POSES
from ..model.rigging import Sockets
from ..model.rigs import Rig
from ..model.scene import Array, Mesh, Motion, Object
from . import bones, motion, playing, skins
from .arrays import floats
from .clips import ClipReader
from .instances import Key, relative
from .objects import ObjectReader
from .prefabs import Prefabs

Source = bpy.types.Object
Find = Callable[[Source], Object | None]


def _may_move(armature: Source) -> bool:
    constrained = any(bone.constraints for bone in armature.pose.bones)
    return bool(constrained or armature.animation_data or armature.data.animation_data)


def _held(armature: str, skin: str, remedy: str) -> Problem:
    return Problem("WARNING", f'"{armature}" holds "{skin}" in its first pose. {remedy}.', skin)


def _unplayed(sources: Collection[Source]) -> Iterator[Problem]:
    for obj in sorted(sources, key=lambda each: each.name_full):
        if obj.parent and obj.parent_type == "ARMATURE":
            remedy = "Set its Parent Type to Object, and give it an Armature modifier"
            yield _held(obj.parent.name, obj.name, remedy)
        for each in obj.modifiers:
            if each.type != "ARMATURE" or not (each.object and each.show_viewport):
                continue
            if each != bones.modifier_of(obj):
                remedy = "The game plays the first Armature modifier of a mesh, and no other"
            elif each.object not in sources:
                remedy = "Put that armature in a collection that is rendered"
            else:
                continue
            yield _held(each.object.name, obj.name, remedy)


class RigReader:
    def __init__(
        self,
        scene: bpy.types.Scene,
        depsgraph: bpy.types.Depsgraph,
        clips: ClipReader,
        problems: list[Problem],
    ) -> None:
        self._scene, self._depsgraph, self._clips = scene, depsgraph, clips
        self._problems = problems
        self._rigs: dict[Source, Rig] = {}
        self._meshes: dict[Source, Mesh] = {}
        self._warnings: dict[Mesh, Problem] = {}
        self._hung: dict[Source, list[Array]] = {obj: [] for obj in clips.hung}
        """In the bone's space: at each of the scene's sample frames, or once if it is fixed."""
        self.sockets = Sockets()

    def read(self, reader: ObjectReader, sample_frames: Array) -> None:
        """Sample the rigs on the world clock, and fit their skins."""
        self._problems += _unplayed(self._clips.sources)
        if not self._clips.skins:
            return
        on_clock = self._record(sample_frames if len(sample_frames) else np.zeros(1))
        self._scene.frame_set(self._scene.frame_start)
        for armature, recording in on_clock.items():
            recordings = [recording, *self._clips.recordings(armature)]
            self._rigs[armature] = self._read_rig(armature, recordings)
            if self._clips.skins[armature] and (len(recordings) > 1 or _may_move(armature)):
                self._read_skins(armature, recordings, reader)

    def _record(self, sample_frames: Array) -> dict[Source, bones.Recording]:
        recordings = {}
        for armature, deformed in self._clips.skins.items():
            last = sample_frames[-1] * _may_move(armature)
            frames = motion.frames_and_steps(last, motion.frames_per_second(self._scene))
            if len(frames) * len(armature.pose.bones) > MAX_POSES:
                message = (
                    f'"{armature.name}" stays in one pose on the world clock, since it has too '
                    "many bones for so many frames. Shorten the scene's frame range."
                )
                self._problems.append(Problem("WARNING", message, armature.name))
                frames = frames[:1]
            recordings[armature] = bones.Recording(armature, deformed, frames)
        moving = {obj for obj in self._hung if obj.animation_data or not bones.hangs_plainly(obj)}
        for_hung = set(sample_frames.tolist() if moving else [0.0])
        wanted = for_hung.union(*(each.poses.frames.tolist() for each in recordings.values()))
        for frame in sorted(wanted):
            self._scene.frame_set(self._scene.frame_start + int(frame), subframe=frame % 1)
            for recording in recordings.values():
                recording.take(frame, self._depsgraph)
            for obj in self._hung if frame == 0 else moving if frame in for_hung else ():
                self._hung[obj].append(bones.local_matrix(obj.evaluated_get(self._depsgraph)))
        return recordings

    def _read_rig(self, armature: Source, recordings: list[bones.Recording]) -> Rig:
        posed = armature.evaluated_get(self._depsgraph).pose.bones
        names = [bone.name for bone in posed]
        parents = [names.index(bone.parent.name) if bone.parent else None for bone in posed]
        rests = floats(armature.data.bones, "matrix_local", 16)
        rests = bones.with_still_bone(rests[[armature.data.bones.find(name) for name in names]])
        on_clock, *clips = (recording.poses for recording in recordings)
        if clips and armature.data.pose_position == "REST":
            message = (
                f'"{armature.name}" is in Rest Position, so its actions do not move it. Choose '
                "Pose Position in its Data tab."
            )
            self._problems.append(Problem("WARNING", message, armature.name))
        return Rig([*names, ""], [*parents, None], rests.astype(float), on_clock, clips)

    def _world(self, obj: Source) -> Array:
        return np.array(obj.evaluated_get(self._depsgraph).matrix_world)

    def _read_skins(
        self, armature: Source, recordings: list[bones.Recording], reader: ObjectReader
    ) -> None:
        world, rig = self._world(armature), self._rigs[armature]
        frozen = {obj: reader.mesh_now(obj) for obj in self._clips.skins[armature]}
        modifiers, misses = {obj: bones.modifier_of(obj) for obj in frozen}, {}
        with ExitStack() as undo:
            for modifier in modifiers.values():
                playing.change(undo, modifier, "show_viewport", False)
            self._depsgraph.update()
            for obj, posed in frozen.items():
                if posed and (rest := reader.mesh_now(obj)):
                    to_rig = relative(world, self._world(obj))
                    evaluated = obj.evaluated_get(self._depsgraph)
                    fitter = skins.SkinFitter(evaluated, modifiers[obj], rig, rest, to_rig)
                    mesh = self._meshes[obj] = fitter.fit(recordings, posed)
                    misses[mesh] = fitter.miss, skins.rival_of(modifiers[obj])
        self._depsgraph.update()
        if misses:
            scale = np.linalg.norm(world[:3, :3], axis=0).max()
            self._warnings.update(skins.far_misses(misses, scale))

    def attach(self, objects: Mapping[Source, Object], prefabs: Prefabs) -> None:
        """Give the exported objects and their copies what was read. Copies need their parents."""
        everyone: list[tuple[Source, Object, Find]] = [
            *((obj, model, objects.get) for obj, model in objects.items()),
            *((c.source, c.model, partial(prefabs.counterpart, c, {})) for c in prefabs.copies()),
        ]
        for source, model, _ in everyone:
            model.rig = self._rigs.get(source)
        for source, model, find in everyone:
            if source in self._meshes and model.mesh:
                self._deform(model, self._meshes[source], find(bones.modifier_of(source).object))
            if source in self._hung and model.parent and model.parent is find(source.parent):
                self._hang(model, source)

    def frozen_copies(self, copies: Mapping[Key, Object]) -> Iterator[Problem]:
        """Name what copies a skin without its armature. Call it after `attach`."""
        skinned = {obj.session_uid: obj for obj in self._meshes}
        for (instancer, source, _), copy in copies.items():
            if source in skinned and source != instancer and copy.mesh and not copy.deformer:
                name = copy.selectable_name
                message = (
                    f'The copies that "{name}" makes of "{skinned[source].name}" stay in its first '
                    "pose. Instance a collection that has the armature too."
                )
                yield Problem("WARNING", message, name)

    def _deform(self, model: Object, mesh: Mesh, armature: Object | None) -> None:
        if armature:
            model.mesh, model.deformer = mesh, armature

    def _hang(self, model: Object, source: Source) -> None:
        locals_ = np.array(self._hung[source])
        model.parent, model.local = self.sockets.on(model.parent, source.parent_bone), locals_[0]
        if model.motion:
            timed: Motion = model.motion
            model.motion = replace(timed, locals=np.broadcast_to(locals_, timed.locals.shape))

    def warnings(self, objects: list[Object]) -> Iterator[Problem]:
        """Yield what is wrong with the skins that the game plays."""
        for obj in objects:
            if found := self._warnings.get(obj.mesh):
                yield Problem(found.severity, found.message, obj.selectable_name)
