"""Samples the materials and the lights that change, on the world clock and in clips."""

from collections.abc import Callable, Collection, Hashable, Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from itertools import compress
from typing import Any

import bpy
import numpy as np
from bpy.types import ID, Action, Depsgraph, Material

from ...addon import animation
from ...addon.characters import family_of
from ...addon.portals.surface import is_surface_material
from ..model.changes import LightTake
from ..model.scene import Array, Object
from . import motion, playing
from .film import Film
from .lighting import light_color
from .materials import sequences
from .materials.changes import MaterialRecorder
from .materials.graph import node_trees
from .materials.reader import MaterialReader
from .prefabs import Prefabs
from .unkeyed import is_animated, read_value

Source = bpy.types.Object


def _holders(data: Any) -> list[ID]:
    """Return what may hold the keys of a material or a light: itself, and its node trees."""
    return [data, *node_trees(data.node_tree)]


def _shown_by(obj: Source) -> list[Any]:
    return (
        [obj.data]
        if obj.type == "LIGHT"
        else [s.material for s in obj.material_slots if s.material]
    )


def players_of(root: Source, action: Action) -> list[ID]:
    """Return the materials, lights and node trees under `root` that the action animates.

    They are those that have it, or else those that it fits.
    """
    shown = (data for obj in family_of(root) for data in _shown_by(obj))
    holders = list(dict.fromkeys(each for data in shown for each in _holders(data)))
    own = [each for each in holders if action in animation.actions_of(each)]
    return own or [each for each in holders if animation.curves_for(each, action)]


def _watch(material: Material) -> Callable[[int], tuple[Hashable, Hashable]]:
    """Return a reader of its animated values: those that colour it, and those that may map it."""
    settings, colors = [], []
    for holder in filter(is_animated, _holders(material)):
        curves = [c for each in animation.actions_of(holder) for c in animation.curves_of(each)]
        for path in sorted({c.data_path for c in (*curves, *holder.animation_data.drivers)}):
            with suppress(ValueError):  # a curve can outlive what it animated
                holder.path_resolve(path)
                node = holder.path_resolve(path.partition('"]')[0] + '"]') if '"]' in path else None
                settings.append((holder, path))
                colors.append(not _only_maps(node))
    users = sequences.users_in(material).values()

    def read(frame: int) -> tuple[Hashable, Hashable]:
        values = [(each.session_uid, path, str(read_value(each, path))) for each, path in settings]
        numbers = (sequences.number_at(user, frame) for user in users)
        return (*compress(values, colors), *numbers), tuple(values)

    return read


def _only_maps(node: Any) -> bool:
    """Say whether a node's outputs lead nowhere but to images' coordinates."""
    if not isinstance(node, bpy.types.Node):
        return False
    onward = [link.to_node for output in node.outputs for link in output.links]
    ends = (each.bl_idname == "ShaderNodeTexImage" or _only_maps(each) for each in onward)
    return node.bl_idname == "ShaderNodeMapping" or bool(onward and all(ends))


class SurfaceReader:
    def __init__(
        self,
        scene: bpy.types.Scene,
        depsgraph: Depsgraph,
        film: Film,
        played: Mapping[Action, Collection[ID]],
    ) -> None:
        """`played` has the actions that rules play, each with its `players_of`."""
        self._scene, self._depsgraph, self._played = scene, depsgraph, played
        self._film = film
        self._lights: dict[Source, dict[str, list[tuple[float, ...]]]] = {}
        self._recorders: list[tuple[Material, MaterialRecorder]] = []

    def _changing(self) -> Iterator[tuple[Source, Any]]:
        """Yield each light and each material that may change, after an object that has it."""
        in_clips = {each for players in self._played.values() for each in players}
        used = [each.original for each in self._depsgraph.ids]
        objects = sorted((e for e in used if isinstance(e, Source)), key=lambda obj: obj.name_full)
        users: dict[Any, Source] = {}
        for obj in objects[::-1]:
            users.update(dict.fromkeys(_shown_by(obj), obj))
        drawn = (e for e in used if isinstance(e, Material) and not is_surface_material(e))
        materials = [(users.get(each, objects[0]), each) for each in drawn if objects]
        for obj, data in (*materials, *((o, o.data) for o in objects if o.type == "LIGHT")):
            keyed = any(is_animated(each) or each in in_clips for each in _holders(data))
            if keyed or (isinstance(data, Material) and sequences.users_in(data)):
                yield obj, data

    def read(self, materials: MaterialReader) -> None:
        """Call it before any mesh is read, so that meshes get the materials that change."""
        changing = list(self._changing())
        if not changing:
            return
        for obj, data in changing:
            if isinstance(data, Material):
                self._recorders += (
                    (data, each) for each in materials.record(data, obj.name, self._scene)
                )
            else:
                self._lights[obj] = {}
        actions: dict[Any, list[Action]] = {}
        for action, players in self._played.items():
            for each in players:
                actions.setdefault(each, []).append(action)
        rate, scene = motion.frames_per_second(self._scene), self._scene
        with playing.waiting(actions):
            last = motion.last_frame(scene)
            self._sample("", scene.frame_start, motion.frames_and_steps(last, rate), None)
            for action, players in self._played.items():
                first, end = action.frame_range[:]
                scene.frame_set(scene.frame_start)
                with playing.playing(action, players):
                    frames = motion.frames_and_steps(end - first, rate)
                    self._sample(action.name_full, first, frames, set(players))
        materials.settle_recordings()

    def _sample(self, clip: str, first: float, frames: Array, players: set[ID] | None) -> None:
        def takes_part(data: Any) -> bool:
            return players is None or not players.isdisjoint(_holders(data))

        recorders = [(_watch(data), each) for data, each in self._recorders if takes_part(data)]
        lights = {obj: takes for obj, takes in self._lights.items() if takes_part(obj.data)}
        for frame in frames.tolist() if recorders or lights else ():
            whole, part = divmod(first + frame, 1)
            self._scene.frame_set(int(whole), subframe=part)
            for values, recorder in recorders:
                recorder.take(clip, frame, *values(int(whole)))
            for obj, takes in lights.items():
                color = light_color(obj.evaluated_get(self._depsgraph), self._film)
                takes.setdefault(clip, []).append((frame, *color))

    def attach(self, objects: Mapping[Source, Object], prefabs: Prefabs) -> None:
        """Give the lights that change their takes. Each is then as bright as it ever gets."""
        for source, model in (*objects.items(), *((c.source, c.model) for c in prefabs.copies())):
            if not (model.light and source in self._lights):
                continue
            rows = {clip: np.array(each) for clip, each in self._lights[source].items()}
            colors = np.vstack(list(rows.values()))[:, 1:]
            brightest = tuple(colors[colors.sum(axis=1).argmax()].tolist())
            takes = {clip: LightTake(each[:, 0], each[:, 1:]) for clip, each in rows.items()}
            changes = takes if np.ptp(colors, axis=0).any() else {}
            model.light = replace(model.light, color=brightest, takes=changes)
