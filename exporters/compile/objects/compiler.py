"""The object table, and the lists into which its records point."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np

from ...model.scene import Array, Mesh, Object, PropertyValue, Scene
from .. import records
from ..animation.tracks import leaders, tracks
from ..records import NONE, storable
from ..text import Text
from ..transforms import placements

_HIDDEN, _INSTANCE = 1, 2
_INT, _FLOAT, _VEC3, _TEXT = range(4)
_TYPES: dict[str, Any] = {
    "OBJS": records.OBJECT,
    "TAGS": records.U32,
    "PROP": records.PROPERTY,
    "CONS": records.CONSTRAINT,
    "CAMS": records.CAMERA,
    "LITE": records.LIGHT,
    "TRAK": records.TRACK,
    "KEYS": records.F32,
    "CUTS": records.CUT,
    "PORT": records.PORTAL,
}


class ObjectCompiler:
    def __init__(self, scene: Scene, text: Text) -> None:
        self._scene, self._text = scene, text
        self._rows: defaultdict[str, list[Any]] = defaultdict(list)
        self._numbers = {obj: number for number, obj in enumerate(scene.objects)}
        self._leaders = leaders(scene)

    def number_of(self, obj: Object | None) -> int:
        return NONE if obj is None else self._numbers[obj]

    def sections(
        self, meshes: Mapping[Mesh, int], lights: Mapping[Object, tuple[int, float]]
    ) -> dict[str, Array]:
        objects = self._scene.objects
        places = storable(placements(np.array([obj.local for obj in objects])))
        for obj, placement in zip(objects, places, strict=True):
            camera = obj.camera and (obj.camera.orthographic, storable(obj.camera.frame))
            hidden = not obj.motion.visible[0] if obj.motion else obj.hidden
            row = (
                self._text.add(obj.name),
                hidden * _HIDDEN | obj.is_instance * _INSTANCE,
                self.number_of(obj.parent),
                meshes[obj.mesh] if obj.mesh else NONE,
                self._add("LITE", [lights[obj]])[0] if obj.light else NONE,
                self._add("CAMS", [camera])[0] if camera else NONE,
                self._add("TAGS", map(self._text.add, obj.tags)),
                self._add("PROP", (self._property(*item) for item in obj.properties.items())),
                self._add("CONS", self._constraints(obj)),
                self._add("TRAK", self._tracks(obj)),
                placement,
            )
            self._add("OBJS", [row])
        self._add("CUTS", ((self.number_of(camera), frame) for frame, camera in self._scene.cuts))
        self._add("PORT", self._portals())
        return {tag: np.array(self._rows[tag], dtype) for tag, dtype in _TYPES.items()}

    def _add(self, tag: str, rows: Iterable[Any]) -> tuple[int, int]:
        """Append to a section, and return the range that the rows take in it."""
        section = self._rows[tag]
        first = len(section)
        section += rows
        return first, len(section) - first

    def _property(self, name: str, value: PropertyValue) -> tuple[Any, ...]:
        stored = self._text.add(name)
        if isinstance(value, str):
            return stored, _TEXT, self._text.add(value), (0, 0, 0)
        if isinstance(value, int):
            return stored, _INT, value, (0, 0, 0)
        if isinstance(value, float):
            return stored, _FLOAT, 0, storable((value, 0, 0))
        return stored, _VEC3, 0, storable(value)

    def _constraints(self, obj: Object) -> Iterable[tuple[Any, ...]]:
        for each in obj.constraints:
            yield each.type, each.channels, self.number_of(each.target), storable(each.offset)

    def _tracks(self, obj: Object) -> Iterable[tuple[int, int, int]]:
        if obj.motion:
            for channel, keys in tracks(self._scene.sample_frames, obj, obj in self._leaders):
                yield channel, self._add("KEYS", storable(keys).ravel().tolist())[0], len(keys)

    def _portals(self) -> Iterable[tuple[Any, ...]]:
        portals = {obj: obj.portal for obj in self._scene.objects if obj.portal}
        numbers: dict[Object | None, int] = {obj: number for number, obj in enumerate(portals)}
        for obj, portal in portals.items():
            flags = portal.ellipse | portal.carries_gravity << 1 | portal.exit_only << 2
            sizes = storable((portal.width, portal.height, portal.time_offset))
            yield self.number_of(obj), numbers.get(portal.partner, NONE), flags, *sizes
