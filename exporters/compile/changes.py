"""Compiles the keys of the materials and the lights that change."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any

import numpy as np

from ..format.materials import MaterialFlag
from ..format.objects import TrackChannel
from ..format.schema import NONE, Row
from ..format.surfaces import CHANGES, DRIFTS, Subject
from ..model.changes import MaterialTake
from ..model.material import Material
from ..model.scene import Array, Object, Scene
from .animation.curves import fit
from .materials.compiler import CompiledMaterials
from .materials.tiles import Mapping as TexelMapping
from .objects import lights

Tracks = Iterator[tuple[int, Array]]
AddTracks = Callable[[Tracks], tuple[int, int]]
"""Stores tracks, and returns their range."""

_COLOR_ERROR = 1.0  # of 255
_TEXEL_ERROR = 0.05
_FAR_TEXEL = 256  # at which a turn or a scale may miss by that much


def with_variants(materials: Sequence[Material]) -> list[Material]:
    """Return the materials, and after them all that stand in for any."""
    return [*materials, *(v for each in materials if each.changes for v in each.changes.variants)]


def _takes_of(material: Material) -> object:
    """Return what a material shares with the copies of it that back faces and decals have."""
    return material.changes and material.changes.takes


def _keys(frames: Array, values: Array, error: float, **options: Any) -> Array:
    is_constant = np.allclose(values, values[0], atol=1e-6)
    return (
        fit(frames[:1], values[:1], error) if is_constant else fit(frames, values, error, **options)
    )


def _in_texels(take: MaterialTake, mapping: TexelMapping) -> Array:
    """Return the take's mappings as they act on the coordinates that vertices store."""
    origin, *corners = mapping.to_texels(np.array([(0, 0), (1, 0), (0, 1)], float))
    to_texels = np.vstack([np.column_stack([*(corners - origin), origin]), (0, 0, 1)])
    return (to_texels[:2, :2] @ take.mappings + to_texels[:2] * (0, 0, 1)) @ np.linalg.inv(
        to_texels
    )


def _material_tracks(take: MaterialTake, mapping: TexelMapping | None) -> Tracks:
    yield TrackChannel.PRIMITIVE, _keys(take.frames, take.colors[:, :4], _COLOR_ERROR)
    yield TrackChannel.ENVIRONMENT, _keys(take.frames, take.colors[:, 4:], _COLOR_ERROR)
    switches = [0, *np.flatnonzero(np.diff(take.variants)) + 1]
    yield TrackChannel.VARIANT, np.column_stack([take.frames, take.variants])[switches]
    if mapping:
        weights = np.tile((_FAR_TEXEL, _FAR_TEXEL, 1), 2)
        values = _in_texels(take, mapping).reshape(-1, 6)

        def miss(fitted: Array, sampled: Array) -> Array:
            return np.linalg.norm((fitted - sampled) * weights, axis=1)

        error = max(_TEXEL_ERROR, 1e-6 * np.abs(values).max())
        yield TrackChannel.MAPPING, _keys(take.frames, values, error, miss=miss)


def _is_warped(takes: Sequence[MaterialTake], mapping: TexelMapping) -> bool:
    """Say whether the mapping does more than slide along axes that repeat, as a tile can."""
    changes = np.concatenate([_in_texels(take, mapping) for take in takes]) - np.eye(2, 3)
    clamped = np.equal(mapping.period, 0)
    return bool(
        np.abs(changes[..., :2]).max() > 1e-4 or (np.abs(changes[:, clamped, 2]) > 0.1).any()
    )


class ChangeCompiler:
    def __init__(self, scene: Scene, add_tracks: AddTracks) -> None:
        self._scene, self._add_tracks = scene, add_tracks
        self._rows: list[Row] = []
        self._drifts: list[Row] = []

    def _add(
        self,
        row: Row,
        takes: Mapping[str, Any],
        users: Sequence[Object],
        tracks: Callable[[Any], Tracks],
    ) -> None:
        """Add a record for the world clock, and one for each clip that is played over a user."""
        above: set[Object | None] = set()
        for user in users:
            obj: Object | None = user
            while obj:
                above.add(obj)
                obj = obj.parent
        ranges = {name: self._add_tracks(tracks(take)) for name, take in takes.items()}
        self._rows.append({**row, "clip": NONE, "tracks": ranges[""]})
        self._rows += (
            {**row, "clip": number, "tracks": ranges[clip.name]}
            for number, clip in enumerate(self._scene.clips)
            if clip.name in ranges and clip.object in above
        )

    def add_materials(self, materials: Sequence[Material], compiled: CompiledMaterials) -> None:
        """`materials` have their variants after them. The records get their flags here."""
        for number, material in enumerate(materials):
            self._add_drifts(number, material, compiled)
            if material.changes:
                self._add_material(number, materials, compiled)

    def _add_material(
        self, number: int, materials: Sequence[Material], compiled: CompiledMaterials
    ) -> None:
        material, mapping = materials[number], compiled.mappings[number]
        assert material.changes
        takes, count = material.changes.takes, len(material.changes.variants)
        first = materials.index(material.changes.variants[0])
        flags = compiled.records["flags"]
        flags[[number, *range(first, first + count)]] |= MaterialFlag.CHANGES.value
        if mapping and not material.sphere_map and _is_warped(list(takes.values()), mapping):
            flags[[number, *range(first, first + count)]] |= MaterialFlag.WARPED.value
        users = [
            obj
            for obj in self._scene.objects
            if obj.mesh and any(_takes_of(each.material) is takes for each in obj.mesh.surfaces)
        ]
        row = {"subject": Subject.MATERIAL, "number": number, "variants": (first, count)}
        self._add(row, takes, users, lambda take: _material_tracks(take, mapping))

    def _add_drifts(self, number: int, material: Material, compiled: CompiledMaterials) -> None:
        for tile, texture in enumerate(material.textures):
            stored = compiled.textures.records[compiled.records["tiles"]["texture"][number, tile]]
            for drift in texture.drifts:
                side = stored[("width", "height")[drift.axis]]
                sized = drift._replace(speed=drift.speed * side, amplitude=drift.amplitude * side)
                self._drifts.append({"material": number, "tile": tile, **sized._asdict()})
                compiled.records["flags"][number] |= MaterialFlag.CHANGES.value

    def add_lights(self, surfaces: Array) -> None:
        """`surfaces` are the samples that lights are fitted to."""
        for number, obj in enumerate(obj for obj in self._scene.objects if obj.light):
            if obj.light and obj.light.takes:
                row = {"subject": Subject.LIGHT, "number": number, "variants": (0, 0)}
                values = lights.fit_takes(obj.light, obj.world, self._scene.ambient, surfaces)
                takes = {c: (take.frames, values[c]) for c, take in obj.light.takes.items()}
                self._add(row, takes, [obj], lambda take: _light_tracks(*take))

    def sections(self) -> dict[str, Array]:
        return {"CHNG": CHANGES.table(self._rows), "DRFT": DRIFTS.table(self._drifts)}


def _light_tracks(frames: Array, values: Array) -> Tracks:
    weights = np.array([1, 1, 1, 255 / max(values[:, 3].max(), 1e-9)])

    def miss(fitted: Array, sampled: Array) -> Array:
        return np.linalg.norm((fitted - sampled) * weights, axis=1)

    yield TrackChannel.LIGHT, _keys(frames, values, 1.5 * _COLOR_ERROR, miss=miss)
