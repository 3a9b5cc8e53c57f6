"""Samples the actions that rules play, and those of armatures, as Blender itself evaluates them."""

from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

import bpy
import numpy as np
from bpy.types import ID, Action

from ...addon import animation, characters
from ...addon.problems import Problem
from ...addon.rules.variables import rules_of
from ..limits import MAX_ANIMATION, MAX_POSES, TooLargeError, require
from ..model.scene import Array, Clip, Motion, Object
from . import bones, motion, playing, surfaces
from .characters import Gaits
from .instances import relative
from .prefabs import Prefabs

Source = bpy.types.Object

_LONGEST_SPARE = 60  # seconds, of an action that is exported although no rule plays it


@dataclass
class _Take:
    """One action, as it plays on one of Blender's objects."""

    players: list[Source]
    is_two_way: bool = False
    is_spare: bool = False
    """No rule plays it, so it stays on the world clock too."""
    frames: Array = field(default_factory=lambda: np.zeros(1))
    motions: dict[Source, Motion] = field(default_factory=dict)


def _only_poses(action: Action, obj: Source) -> bool:
    """Say whether the action is for bones, and leaves the object itself where it is."""
    is_for_bones = any(map(animation.poses_bones, animation.curves_of(action)))
    return is_for_bones and all(map(animation.poses_bones, animation.curves_for(obj, action)))


class ClipReader:
    def __init__(
        self,
        scene: bpy.types.Scene,
        sources: Collection[Source],
        gaits: Gaits,
        problems: list[Problem],
    ) -> None:
        """`sources` are the exported objects, and the members of prefabs."""
        self._scene, self.sources, self._problems = scene, sources, problems
        self._takes: dict[tuple[Source, Action], _Take] = {}
        self._rests: dict[Source, Array] = {}
        self.on_surfaces: dict[Action, set[ID]] = {}
        """The materials, lights and node trees that each rule's action animates."""
        owners: list[Any] = [scene, *sorted(sources, key=lambda obj: obj.name_full)]
        for owner in owners:
            for rule in (each for each in rules_of(owner) if not each.mute):
                for each in rule.actions:
                    root = each.target or owner
                    if each.type == "PLAY_CLIP" and each.clip and root in sources:
                        take = _Take(playing.players_of(root, each.clip))
                        self._takes.setdefault((root, each.clip), take).is_two_way |= each.backward
                        if found := surfaces.players_of(root, each.clip):
                            self.on_surfaces.setdefault(each.clip, set()).update(found)
        for root, actions in gaits.items():
            for action in actions.values():
                players = playing.players_of(root, action)
                # An instance's clips are those of the armature that it copies.
                if players != [root] or root.instance_type != "COLLECTION":
                    self._takes.setdefault((root, action), _Take(players, is_spare=True))
        self.skins = bones.skins_of(sources)
        """Each armature, with the meshes that it deforms."""
        self._recordings: dict[tuple[Source, Action], bones.Recording] = {}
        for armature, deformed in self.skins.items():
            if deformed or any(map(bones.hangs_from_bone, armature.children)):
                for action in self._spare_actions(armature):
                    self._takes.setdefault((armature, action), _Take([armature], is_spare=True))
        moving = {player for take in self._takes.values() for player in take.players}
        moving = {obj for obj in self.skins if obj in moving or obj.animation_data}
        self.hung = {obj for obj in sources if obj.parent in moving and bones.hangs_from_bone(obj)}
        """The objects on bones that may move. Their local matrices are in those bones' spaces."""

    def _spare_actions(self, armature: Source) -> list[Action]:
        """Return the actions that are the armature's, or are kept in the file and fit it."""
        longest = _LONGEST_SPARE * motion.frames_per_second(self._scene)
        return [
            action
            for action in characters.actions_for(armature)
            if np.ptp(action.frame_range[:]) <= longest and animation.fits(armature, action)
        ]

    def recordings(self, armature: Source) -> list[bones.Recording]:
        return [each for (obj, _), each in self._recordings.items() if obj == armature]

    @contextmanager
    def waiting(self, depsgraph: bpy.types.Depsgraph) -> Iterator[None]:
        """Sample the clips, and meanwhile have their objects wait in their first poses."""
        actions: dict[Source, list[Action]] = {}
        for (_, action), take in self._takes.items():
            for player in () if take.is_spare else take.players:
                actions.setdefault(player, []).append(action)
        with playing.waiting(actions):
            for action in dict.fromkeys(action for _, action in self._takes):
                self._sample(action, depsgraph)
            if self._takes:
                self._scene.frame_set(self._scene.frame_start)
            parts = {obj for take in self._takes.values() for obj in take.motions}
            self._rests = {obj: self._local(obj, depsgraph) for obj in parts}
            yield

    def _local(self, obj: Source, depsgraph: bpy.types.Depsgraph) -> Array:
        if obj in self.hung:
            return bones.local_matrix(obj.evaluated_get(depsgraph))
        return motion.local_matrix(obj.evaluated_get(depsgraph), obj.parent in self.sources)

    def _frames(self, action: Action) -> Array:
        first, last = action.frame_range[:]
        rate = motion.frames_per_second(self._scene)
        if (last - first) / rate > MAX_ANIMATION:
            raise TooLargeError(
                f'The action "{action.name}" lasts {(last - first) / rate:.0f} s; the limit for a '
                f"clip is {MAX_ANIMATION} s. Shorten it, or give it a Manual Frame Range."
            )
        return motion.frames_and_steps(last - first, rate)

    def _sample(self, action: Action, depsgraph: bpy.types.Depsgraph) -> None:
        takes = {root: take for (root, each), take in self._takes.items() if each == action}
        players = {player for take in takes.values() for player in take.players}
        # Such as what has a constraint to a bone, which an action that is not its own moves.
        followers = {child for obj in players for child in obj.children_recursive}
        followers = {obj for obj in followers if motion.is_carried(obj)}
        followers -= {obj for obj in self.hung if bones.hangs_plainly(obj)}
        placed = {obj for obj in players if not _only_poses(action, obj)}
        moved = [obj for obj in placed | followers if obj in self.sources]
        frames = self._frames(action)
        recordings = {
            obj: bones.Recording(obj, deformed, frames)
            for obj, deformed in self.skins.items()
            if obj in players and animation.curves_for(obj, action)
        }
        self._recordings.update({(obj, action): each for obj, each in recordings.items()})
        if recordings:
            self._scene.frame_set(self._scene.frame_start)  # for the bones that it has no keys for
        require(len(moved) * len(frames), MAX_POSES, "poses to sample", f'Shorten "{action.name}"')
        samples: dict[Source, list[tuple[Array, bool]]] = {obj: [] for obj in moved}
        with playing.playing(action, players):
            for frame in frames.tolist():
                whole, part = divmod(frame + action.frame_range[0], 1)
                self._scene.frame_set(int(whole), subframe=part)
                for recording in recordings.values():
                    recording.take(frame, depsgraph)
                for obj, rows in samples.items():
                    rows.append((self._local(obj, depsgraph), motion.is_visible(obj)))
        motions = {
            obj: Motion(*map(np.array, zip(*rows, strict=True))) for obj, rows in samples.items()
        }
        for root, take in takes.items():
            family = (root, *root.children_recursive)
            take.frames, take.motions = (
                frames,
                {obj: motions[obj] for obj in family if obj in motions},
            )
            animated = (*take.players, *surfaces.players_of(root, action))
            if not any(animation.curves_for(player, action) for player in animated):
                message = (
                    f'The game plays "{action.name}" on "{root.name}", but it has no keyframes for '
                    "that object. Choose an action that was made on it, or on one like it."
                )
                self._problems.append(Problem("WARNING", message, root.name))

    def clips(self, objects: Mapping[Source, Object], prefabs: Prefabs) -> list[Clip]:
        """Return a clip for each take on each exported object, and on each copy of one."""
        clips = []
        for (root, action), take in self._takes.items():
            recorded = {obj: self._recordings.get((obj, action)) for obj in take.players}
            family = (root, *take.motions, *recorded)
            families = [{obj: objects.get(obj) for obj in family}] * (root in objects)
            families += (
                {obj: prefabs.counterpart(copy, {}, obj) for obj in family}
                for copy in prefabs.copies()
                if copy.source == root
            )
            for models in families:
                parts = {
                    model: self._placed(model, obj, each)
                    for obj, each in take.motions.items()
                    if (model := models[obj])
                }
                poses = {
                    model: each.poses
                    for obj, each in recorded.items()
                    if each and (model := models[obj])
                }
                name = action.name_full
                clips.append(Clip(name, models[root], take.frames, parts, take.is_two_way, poses))
        return clips

    def _placed(self, model: Object, source: Source, sampled: Motion) -> Motion:
        """A copy's parent may not be its source's, so its motion is moved as its first pose is."""
        if not model.is_instance or source in self.hung:
            return sampled
        shift = model.local @ relative(self._rests[source], np.identity(4))
        return Motion(shift @ sampled.locals, sampled.visible)
