"""Turns meshes into vertices and strips that the console draws as they are."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from ....addon.problems import Problem
from ...format.constants import STRIP_RESTART
from ...format.meshes import BATCHES, INDICES, MESHES, VERTEX_PAIRS
from ...model.material import UNSEEN, Material
from ...model.scene import Array, Mesh, Object
from ..materials.compiler import CompiledMaterials
from . import detail, stretch, strips, texture_wrap
from .soup import COLOR, CORNER_SIZE, NORMAL, POSITION, TEXEL, Soup

_REACH = 16384  # of a stored coordinate
_APART = 1.0  # metres between parts that had better be in different batches
_COARSE_STEP = 0.01  # metres
_VERTEX = np.dtype(
    [("position", ">i2", 3), ("normal", ">u2"), ("color", "u1", 4), ("texel", ">i2", 2)]
)


@dataclass(frozen=True)
class CompiledMesh:
    """Its ranges count from zero."""

    origin: Array
    step: Array
    radius: float
    batches: Array
    pairs: Array
    indices: Array

    @property
    def size(self) -> int:
        """Bytes in the file."""
        return self.batches.nbytes + self.pairs.nbytes + self.indices.nbytes

    def batch_triangles(self) -> Array:
        """Return how many triangles each batch draws."""
        if not len(self.batches):
            return np.zeros(0, int)
        first, count = self.batches["indices"].T.astype(int)
        restarts = np.add.reduceat((self.indices >= STRIP_RESTART).astype(int), first)
        return count - 2 * (restarts + 1)


def _finite(values: Array) -> Array:
    return np.where(np.isfinite(values), values, 0)


def _pack_normals(normals: Array) -> Array:
    x, y, z = np.moveaxis(normals, -1, 0)
    length = np.sqrt(x * x + y * y + z * z).clip(1e-20)

    def bits(part: Array, half: int) -> Array:
        return np.minimum(np.rint(part / length * half), half - 1).astype(int) & (2 * half - 1)

    return bits(x, 16) << 11 | bits(y, 32) << 5 | bits(z, 16)


def pack_corners(soup: Soup, positions: Array, normals: Array) -> Array:
    """Return the soup's corners as vertices, with positions and normals in the stored space."""
    corners = np.zeros((len(soup), 3), _VERTEX)
    corners["position"] = positions.round()
    corners["normal"] = _pack_normals(normals)
    corners["color"] = soup.corners[..., COLOR].round()
    corners["texel"] = (soup.corners[..., TEXEL] * 32).round()
    return corners


def _weld(corners: Array) -> tuple[Array, Array]:
    """Return the distinct vertices among `corners`, and the triangles over them."""
    flat = corners.ravel()
    words = flat.view(np.uint64).reshape(-1, 2)
    order = np.lexsort(words.T)
    differs = np.diff(words.take(order, 0), axis=0)
    is_new = np.concatenate([[True], (differs[:, 0] | differs[:, 1]) != 0])
    numbers = np.empty(len(flat), np.int64)
    numbers[order] = is_new.cumsum() - 1
    return flat.take(order[is_new]), numbers.reshape(-1, 3)


def pack_pairs(vertices: Array) -> Array:
    pairs = np.zeros(len(vertices) // 2, VERTEX_PAIRS.dtype)
    for side, half in (("a", vertices[::2]), ("b", vertices[1::2])):
        for name in ("position", "normal", "texel"):
            pairs[f"{name}_{side}"] = half[name]
        pairs[f"color_{side}"] = np.ascontiguousarray(half["color"]).view(">u4")[:, 0]
    return pairs


def ranges(counts: Array) -> Array:
    return np.column_stack([counts.cumsum() - counts, counts])


class MeshCompiler:
    def __init__(
        self,
        numbers: Mapping[Material, int],
        materials: CompiledMaterials,
        lighting: detail.Lighting,
        problems: list[Problem],
    ) -> None:
        self._numbers, self._mappings = numbers, materials.mappings
        self._lighting, self._problems = lighting, problems
        self._periods = np.array([m.period if m else (0, 0) for m in materials.mappings], float)

    def wrapped(self, soup: Soup, name: str) -> Soup:
        """Return the soup with its texture coordinates in the console's reach."""
        soup, same = texture_wrap.fit(soup, self._periods)
        if not same:
            message = (
                f'A texture repeats too often across the faces of "{name}" for the console, and '
                "is stretched. Scale its UVs down."
            )
            self._problems.append(Problem("WARNING", message, name))
        return soup

    def compile(self, mesh: Mesh, users: Sequence[Object]) -> CompiledMesh:
        name = users[0].selectable_name
        soup = self.wrapped(detail.refine(self.soup(mesh), users, self._lighting), name)

        proportions, scale = stretch.proportions_of(users)
        self._problems += stretch.problems(soup, users, proportions)
        low, high = mesh.corners[0], mesh.corners[-1]
        # A power of two keeps meshes that were built on a grid exactly on it.
        unit = 2.0 ** np.ceil(np.log2(max(((high - low) * proportions).max(), 1e-6) / 2 / _REACH))
        step = unit / proportions
        origin = ((low + high) / 2 / step).round() * step
        if unit * scale > _COARSE_STEP and not users[0].follows_camera:
            message = (
                f'"{name}" is so large that the console places its vertices in steps of '
                f"{100 * unit * scale:.1f} cm. Separate it into smaller objects if that shows."
            )
            self._problems.append(Problem("NOTE", message, name))

        positions = (soup.corners[..., POSITION] - origin) / step
        corners = pack_corners(soup, positions, soup.corners[..., NORMAL] / proportions)
        radius = float(np.linalg.norm((high - low) / 2 / step)) + 2
        seen = soup.materials != self._numbers.get(UNSEEN, -1)
        apart = _APART / max(unit * scale, 1e-12)
        return CompiledMesh(
            origin,
            step,
            radius,
            *self._batch(corners[seen], soup.materials[seen], soup.runs[seen], mesh, apart),
        )

    def soup(self, mesh: Mesh) -> Soup:
        parts = []
        for run, surface in enumerate(mesh.surfaces, 1):
            number = self._numbers[surface.material]
            corners = np.zeros((len(surface.vertices), 3, CORNER_SIZE))
            corners[..., POSITION] = mesh.positions.take(surface.vertices, 0)
            if surface.material.lit or surface.material.sphere_map:
                corners[..., NORMAL] = _finite(surface.normals)
            if (mapping := self._mappings[number]) and surface.uvs is not None:
                corners[..., TEXEL] = mapping.to_texels(_finite(surface.uvs).clip(-1e6, 1e6))
            corners[..., COLOR] = 255 if surface.colors is None else surface.colors
            materials, runs = (np.full(len(corners), n) for n in (number, surface.piece and run))
            parts.append(Soup(corners, surface.vertices.astype(np.int64), materials, runs))
        return Soup.join(*parts)

    @staticmethod
    def _batch(
        corners: Array, materials: Array, runs: Array, mesh: Mesh, apart: float
    ) -> tuple[Array, Array, Array]:
        a, b, c = (corners["position"] @ np.array([1, 1 << 16, 1 << 32])).T
        has_area = (a != b) & (b != c) & (c != a)
        loaded, indices, rows = [np.zeros(0, _VERTEX)], [], []
        keys = runs << 16 | materials
        for key in np.unique(keys[has_area]):
            run, material = divmod(key, 1 << 16)
            piece = run and mesh.surfaces[run - 1].piece
            vertices, triangles = _weld(corners.compress(has_area & (keys == key), 0))
            order: list[int] = []
            for batch in strips.batches(triangles, vertices["position"].astype(np.int64), apart):
                order += batch.slots
                order += order[-1:] * (len(batch.slots) % 2)
                indices += batch.indices
                rows.append((material, (len(batch.slots) + 1) // 2, len(batch.indices), piece))
            loaded.append(vertices.take(order))
        vertices = np.concatenate(loaded, dtype=_VERTEX)

        batches = np.zeros(len(rows), BATCHES.dtype)
        if rows:
            batches["material"], pair_counts, index_counts, pieces = np.array(rows).T
            batches["pairs"], batches["indices"] = ranges(pair_counts), ranges(index_counts)
            firsts, points = 2 * (pair_counts.cumsum() - pair_counts), vertices["position"] * 1.0
            low, high = np.minimum.reduceat(points, firsts), np.maximum.reduceat(points, firsts)
            for piece in np.unique(pieces[pieces > 0]):
                own = pieces == piece
                low[own], high[own] = low[own].min(axis=0), high[own].max(axis=0)
            batches["center"], batches["half"] = (low + high) / 2, (high - low) / 2
        return batches, pack_pairs(vertices), np.array(indices, np.uint8)


def mesh_sections(meshes: Sequence[CompiledMesh]) -> dict[str, Array]:
    rows, batches = [], []
    batch_count = pair_count = index_count = 0
    for mesh in meshes:
        own = batch_count, len(mesh.batches)
        rows.append(
            {"batches": own, "origin": mesh.origin, "step": mesh.step, "radius": mesh.radius}
        )
        batches.append(mesh.batches.copy())
        batches[-1]["pairs"][:, 0] += pair_count
        batches[-1]["indices"][:, 0] += index_count
        batch_count += len(mesh.batches)
        pair_count += len(mesh.pairs)
        index_count += len(mesh.indices)
    return {
        "MESH": MESHES.table(rows),
        "BTCH": BATCHES.join(batches),
        "VERT": VERTEX_PAIRS.join(mesh.pairs for mesh in meshes),
        "INDX": INDICES.join(mesh.indices for mesh in meshes),
    }
