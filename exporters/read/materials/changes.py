"""Follows one material through time, by converting it again whenever its values have changed."""

from collections.abc import Callable, Hashable
from dataclasses import fields, replace

import numpy as np

from ...model.changes import MaterialChanges, MaterialTake
from ...model.material import Material, Texture
from ...model.pixels import Array, resample
from .corners import Coordinates

MOST_TINTS, MOST_FRAMES = 24, 128
"""Variants of one material, without an image sequence and with one."""


def _texture_key(texture: Texture) -> Hashable:
    return texture.pixels.shape, texture.pixels.tobytes(), texture.mirror, texture.clamp


def _structure(material: Material) -> Hashable:
    """Return all of a material that no track can change."""
    skipped = {"primitive", "environment", "textures"}
    plain = (getattr(material, each.name) for each in fields(material) if each.name not in skipped)
    return *plain, *map(_texture_key, material.textures)


def _rows(coordinates: Coordinates) -> Array:
    matrix = np.array(coordinates.matrix)[[0, 1, 3]]
    return matrix[:, [0, 1, 3]] if coordinates.source == "UV" else matrix


def _likeness(material: Material) -> Array:
    """Return numbers that are near for variants that look alike."""
    small = [resample(each.pixels.astype(float), 4, 4, True).ravel() for each in material.textures]
    kinds = (material.lit, material.blended, material.alpha_threshold > 0, len(material.cycles))
    return np.concatenate([np.multiply(kinds, 1e4), *small, *[np.zeros(64)] * (2 - len(small))])


def _fewer(variants: list[Material], most: int) -> tuple[list[Material], Array]:
    """Keep those that differ most. Return them, and the nearest to each of the old."""
    if len(variants) <= most:
        return variants, np.arange(len(variants))
    points = np.array([_likeness(each) for each in variants])
    kept, distances = [0], [np.linalg.norm(points - points[0], axis=1)]
    while len(kept) < most:
        kept.append(int(np.min(distances, axis=0).argmax()))
        distances.append(np.linalg.norm(points - points[kept[-1]], axis=1))
    return [variants[number] for number in kept], np.argmin(distances, axis=0)


class MaterialRecorder:
    def __init__(
        self, convert: Callable[[], Material], locate: Callable[[], Coordinates | None]
    ) -> None:
        """The two give the material, and how its images lie, as they stand."""
        self._convert, self._locate = convert, locate
        self._variants: dict[Hashable, tuple[int, Material]] = {}
        self._looks: dict[Hashable, tuple[int, ...]] = {}
        self._places: dict[Hashable, Coordinates | None] = {}
        self._rows: dict[str, list[tuple[float, Hashable, Hashable]]] = {}

    def take(self, clip: str, frame: float, look: Hashable, place: Hashable) -> None:
        """`look` and `place` are equal whenever the material's colours, and its mapping, are.

        Images take long to convert, so a material with any is converted only on whole frames.
        """
        rows = self._rows.setdefault(clip, [])
        is_dear = any(each.textures for _, each in self._variants.values())
        if look not in self._looks and not (is_dear and frame % 1 and rows):
            made = self._convert()
            number, _ = self._variants.setdefault(_structure(made), (len(self._variants), made))
            self._looks[look] = number, *made.primitive, *made.environment
        if place not in self._places:
            self._places[place] = self._locate()
        rows.append((frame, look, place))

    @property
    def variant_count(self) -> int:
        return len(self._variants)

    def richest(self) -> Material:
        """Return the variant that needs most of a mesh."""
        variants = (each for _, each in self._variants.values())
        return max(variants, key=lambda each: (len(each.textures), each.lit))

    def _take(self, clip: str, renumbered: Array, base: Coordinates | None) -> MaterialTake:
        frames, looks, places = zip(*self._rows[clip], strict=True)
        times = np.array(frames)
        known = np.array([look in self._looks for look in looks])
        rows = np.array([self._looks[look] for look in looks if look in self._looks], float)
        before = known.cumsum() - 1
        after = np.minimum(before + ~known, len(rows) - 1)
        start, end = times[known][before], times[known][after]
        share = (
            (times - start) / np.maximum(end - start, 1e-9) * (rows[before, 0] == rows[after, 0])
        )
        colors = rows[before, 1:] + (rows[after, 1:] - rows[before, 1:]) * share[:, None]
        mappings = np.tile(np.eye(2, 3), (len(frames), 1, 1))
        undo = np.linalg.pinv(_rows(base)) if base else None
        for mapping, place in zip(mappings, map(self._places.get, places), strict=True):
            if base and place and place.source == base.source:
                mapping[:] = _rows(place)[:2] @ undo
        return MaterialTake(times, renumbered[rows[before, 0].astype(int)], colors, mappings)

    def result(self, base: Coordinates | None, most: int) -> Material:
        """Return the material that meshes have. `base` is how they take their coordinates."""
        variants, renumbered = _fewer([each for _, each in self._variants.values()], most)
        takes = {clip: self._take(clip, renumbered, base) for clip in self._rows}
        first, shown = takes[""], self.richest()
        if len(variants) == 1 and all(
            np.allclose(take.colors, first.colors[0]) and np.allclose(take.mappings, np.eye(2, 3))
            for take in takes.values()
        ):
            return shown
        return replace(
            shown,
            lit=any(each.lit for each in variants),
            blended=any(each.blended for each in variants),
            alpha_threshold=max(each.alpha_threshold for each in variants),
            changes=MaterialChanges(variants, takes),
        )
