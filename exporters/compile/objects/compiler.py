"""The object table, and the lists into which its records point."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any

import numpy as np

from ...format import clips
from ...format import objects as records
from ...format.objects import LookFlag, ObjectFlag, PortalFlag, PropertyType
from ...format.schema import NONE, Row
from ...model.rigs import Poses
from ...model.scene import Array, Clip, Mesh, Motion, Object, PropertyValue, Scene
from ..animation.tracks import leaders, tracks
from ..text import Text
from ..transforms import placements
from .lights import FittedLight

_TABLES = (
    records.OBJECTS,
    records.PROPERTIES,
    records.CONSTRAINTS,
    records.CAMERAS,
    records.LIGHTS,
    records.TRACKS,
    records.CUTS,
    records.PORTALS,
    *clips.SECTIONS,
)


class ObjectCompiler:
    def __init__(self, scene: Scene, text: Text, posing: Callable[[Object, Poses], Row]) -> None:
        self._scene, self._text, self._posing = scene, text, posing
        self._rows: defaultdict[str, list[Any]] = defaultdict(list)
        self._numbers = {obj: number for number, obj in enumerate(scene.objects)}
        self._leaders = leaders(scene)

    def number_of(self, obj: Object | None) -> int:
        return NONE if obj is None else self._numbers[obj]

    def sections(
        self, meshes: Mapping[Mesh, int], lights: Mapping[Object, FittedLight]
    ) -> dict[str, Array]:
        objects = self._scene.objects
        places = placements(np.array([obj.local for obj in objects]))
        for obj, placement in zip(objects, places, strict=True):
            lens = obj.camera and {
                "orthographic": obj.camera.orthographic,
                "frustum": obj.camera.frame,
            }
            hidden = not obj.motion.visible[0] if obj.motion else obj.hidden
            properties = (self._property(*item) for item in obj.properties.items())
            row = {
                "name": self._text.add(obj.name),
                "flags": hidden * ObjectFlag.HIDDEN | obj.is_instance * ObjectFlag.INSTANCE,
                "parent": self.number_of(obj.parent),
                "mesh": meshes[obj.mesh] if obj.mesh else NONE,
                "light": self._add("LITE", [lights[obj]._asdict()])[0] if obj.light else NONE,
                "camera": self._add("CAMS", [lens])[0] if lens else NONE,
                "tags": self._add("TAGS", map(self._text.add, obj.tags)),
                "properties": self._add("PROP", properties),
                "constraints": self._add("CONS", self._constraints(obj)),
                "tracks": self._add(
                    "TRAK", self._tracks(obj, self._scene.sample_frames, obj.motion)
                ),
                "placement": placement,
            }
            self._add("OBJS", [row])
        for frame, camera in self._scene.cuts:
            self._add("CUTS", [{"camera": self.number_of(camera), "frame": frame}])
        self._add("CLIP", [self._clip(clip) for clip in self._scene.clips])
        self._add("PORT", self._portals())
        return {
            **{each.tag: each.table(self._rows[each.tag]) for each in _TABLES},
            **{each.tag: each.array(self._rows[each.tag]) for each in (records.TAGS, records.KEYS)},
        }

    def _add(self, tag: str, rows: Iterable[Any]) -> tuple[int, int]:
        """Append to a section, and return the range that the rows take in it."""
        section = self._rows[tag]
        first = len(section)
        section += rows
        return first, len(section) - first

    def _property(self, name: str, value: PropertyValue) -> Row:
        row = {"name": self._text.add(name), "integer": 0, "vector": (0, 0, 0)}
        if isinstance(value, str):
            return {**row, "type": PropertyType.TEXT, "integer": self._text.add(value)}
        if isinstance(value, int):
            return {**row, "type": PropertyType.INT, "integer": value}
        if isinstance(value, float):
            return {**row, "type": PropertyType.FLOAT, "vector": (value, 0, 0)}
        return {**row, "type": PropertyType.VEC3, "vector": value}

    def _constraints(self, obj: Object) -> Iterator[Row]:
        for each in obj.constraints:
            yield {
                "type": each.type,
                "channels": each.channels,
                "target": self.number_of(each.target),
                "offset": each.offset,
                "track_axis": each.aim.track_axis,
                "up_axis": each.aim.up_axis,
                "look": each.aim.upright * LookFlag.UPRIGHT
                | each.aim.faces_camera * LookFlag.FACES_CAMERA,
            }

    def _tracks(self, obj: Object, frames: Array, motion: Motion | None) -> Iterator[Row]:
        return self._stored(tracks(frames, obj, motion, obj in self._leaders) if motion else ())

    def add_tracks(self, keyed: Iterable[tuple[int, Array]]) -> tuple[int, int]:
        """Store the keys of other things than objects. Call it before `sections`."""
        return self._add("TRAK", self._stored(keyed))

    def _stored(self, keyed: Iterable[tuple[int, Array]]) -> Iterator[Row]:
        for channel, keys in keyed:
            first, _ = self._add("KEYS", keys.ravel().tolist())
            yield {"channel": channel, "first_float": first, "key_count": len(keys)}

    def _clip(self, clip: Clip) -> Row:
        parts = [
            {
                "object": self.number_of(obj),
                "tracks": self._add("TRAK", self._tracks(obj, clip.frames, motion)),
                "placement": placements(motion.locals[:1])[0],
            }
            for obj, motion in clip.parts.items()
        ]
        return {
            "name": self._text.add(clip.name),
            "object": self.number_of(clip.object),
            "flags": clip.is_two_way * clips.ClipFlag.TWO_WAY,
            "parts": self._add("PART", parts),
            "length": clip.frames[-1],
            "rigs": self._add("CRIG", (self._posing(*each) for each in clip.poses.items())),
        }

    def _portals(self) -> Iterator[Row]:
        portals = {obj: obj.portal for obj in self._scene.objects if obj.portal}
        numbers: dict[Object | None, int] = {obj: number for number, obj in enumerate(portals)}
        for obj, portal in portals.items():
            yield {
                "object": self.number_of(obj),
                "partner": numbers.get(portal.partner, NONE),
                "flags": portal.ellipse * PortalFlag.ELLIPSE
                | portal.carries_gravity * PortalFlag.CARRIES_GRAVITY
                | portal.exit_only * PortalFlag.EXIT_ONLY,
                "width": portal.width,
                "height": portal.height,
                "time_offset": portal.time_offset,
            }
