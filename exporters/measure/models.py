"""A compiled scene's batches and triangles, where they stand on the first frame."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from ..compile.memory import INSTANCE_LIGHTS
from ..compile.meshes.compiler import CompiledMesh
from ..compile.scene import CompiledScene
from ..format.constants import STRIP_RESTART
from ..model.scene import Array, Mesh, Object, Scene, transformed

_FAINTEST, _DISTANT = 3.0, 8.0  # as in runtime/core/draw/lights.c
_LEVEL = 0.7  # the cosine of the steepest floor


class Models(NamedTuple):
    """Each array has a row for each batch of each object that is shown, but for the last."""

    owners: Array
    """Numbers among the scene's objects."""
    materials: Array
    vertices: Array
    centers: Array
    axes: Array
    """From the centre of its box to the faces."""
    spheres: Array
    """The centre and the radius of all of its object."""
    follows_camera: Array
    suns: Array
    """Lights that shine from one direction on all of the object."""
    lamps: Array
    triangle_counts: Array
    triangles: Array
    """Their corners, anticlockwise from the front, in the order of the batches."""

    def floors(self) -> Array:
        """Return, by material, whether most of what has it is level."""
        a, b, c = self.triangles.transpose(1, 0, 2)
        normals = np.cross(b - a, c - a)
        areas = np.linalg.norm(normals, axis=1)
        signed = np.where(np.abs(normals[:, 2]) > _LEVEL * areas, areas, -areas)
        return np.bincount(self.materials.repeat(self.triangle_counts), signed) > 0


def _unstripped(mesh: CompiledMesh) -> Array:
    """Return the corners of the mesh's triangles, in its own space."""
    stored = np.stack([mesh.pairs["position_a"], mesh.pairs["position_b"]], axis=1).reshape(-1, 3)
    firsts, counts = mesh.batches["indices"].T.astype(int)
    vertices = mesh.indices % STRIP_RESTART + 2 * mesh.batches["pairs"][:, 0].repeat(counts)
    starts = mesh.indices >= STRIP_RESTART
    starts[firsts] = True
    numbers = np.arange(len(starts))
    places = numbers - np.maximum.accumulate(numbers * starts)
    ends = numbers[places >= 2, None]
    corners = ends - np.where(places[ends] % 2, (0, 1, 2), (2, 1, 0))
    return mesh.origin + stored[vertices[corners]] * mesh.step


def _shape(mesh: Mesh, compiled: CompiledMesh) -> tuple[Array, Array, Array]:
    """Return its triangles, and the centres and half sizes of its batches. A skin is at rest."""
    batches = compiled.batches
    if not mesh.skin:
        center = compiled.origin + batches["center"] * compiled.step
        return _unstripped(compiled), center, batches["half"] * compiled.step
    triangles = np.resize(mesh.positions[mesh.triangles], (compiled.batch_triangles().sum(), 3, 3))
    low, high = np.tile(mesh.corners[[0, -1], None], (1, len(batches), 1))
    return triangles, (low + high) / 2, (high - low) / 2


def _lights(scene: Scene, compiled: CompiledScene) -> tuple[Array, Array, Array]:
    """Return the place, the radius and the brightness of each that is on."""
    is_on = np.array([bool(obj.light) and not obj.hidden for obj in scene.objects])
    records = compiled.sections["LITE"][compiled.sections["OBJS"]["light"][is_on]]
    places = np.array([obj.world[:3, 3] for obj in scene.objects])[is_on]
    channels = records["color"][:, None] >> np.array([24, 16, 8]) & 255
    return places, records["radius"], channels.max(axis=1)


def _sphere(obj: Object) -> Array:
    corners = obj.corners()
    return np.append(corners.mean(axis=0), np.linalg.norm(corners[-1] - corners[0]) / 2)


def _lighting(sphere: Array, places: Array, radii: Array, brightness: Array) -> tuple[int, int]:
    """Return how many lights the console treats as suns for an object, and how many as lamps."""
    size, distances = sphere[3], np.linalg.norm(places - sphere[:3], axis=1)
    shares = np.where(radii > 0, radii / np.maximum(distances - size, radii).clip(1e-9), 1) ** 2
    counts = brightness * shares >= _FAINTEST
    lamps = min(int((counts & (radii > 0) & (distances < _DISTANT * size)).sum()), INSTANCE_LIGHTS)
    return min(int(counts.sum()), INSTANCE_LIGHTS) - lamps, lamps


def _each(scene: Scene, compiled: CompiledScene) -> Iterator[Models]:
    drawn = {mesh: each for mesh, each in compiled.meshes.items() if len(each.batches)}
    shapes = {mesh: _shape(mesh, each) for mesh, each in drawn.items()}
    lights = _lights(scene, compiled)
    for number, obj in enumerate(scene.objects):
        is_player = obj.physics and obj.physics.is_player
        if obj.mesh not in drawn or obj.hidden or is_player:
            continue
        mesh, (triangles, centers, halves) = drawn[obj.mesh], shapes[obj.mesh]
        count, mirroring = len(centers), -1 if np.linalg.det(obj.world) < 0 else 1
        sphere = _sphere(obj)
        suns, lamps = _lighting(sphere, *lights)
        yield Models(
            owners=np.full(count, number),
            materials=mesh.batches["material"].astype(int),
            vertices=2 * mesh.batches["pairs"][:, 1].astype(int),
            centers=transformed(obj.world, centers),
            axes=halves[:, :, None] * obj.world[:3, :3].T,
            spheres=np.tile(sphere, (count, 1)),
            follows_camera=np.full(count, obj.follows_camera),
            suns=np.full(count, suns),
            lamps=np.full(count, lamps),
            triangle_counts=mesh.batch_triangles(),
            triangles=transformed(obj.world, triangles[:, ::mirroring]),
        )


def models_of(scene: Scene, compiled: CompiledScene) -> Models | None:
    parts = list(_each(scene, compiled))
    return Models(*map(np.concatenate, zip(*parts, strict=True))) if parts else None
