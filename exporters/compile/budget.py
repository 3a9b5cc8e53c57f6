"""What a compiled scene costs the console."""

from collections import Counter
from dataclasses import dataclass

import numpy as np

from .. import limits
from ..format import rooms
from ..format.physics import FACES, NODES, POINTS
from ..format.schema import NONE
from ..model.scene import Mesh, Object, Scene, transformed
from . import memory
from .foresight import foreseen
from .scene import CompiledScene

_FIXED_ROM = 635_000  # tests/export/test_budget.py holds it to a real ROM

Item = tuple[str, int]


@dataclass(frozen=True)
class Budget:
    triangles: int
    """As Blender counts them: each object's and instance's."""
    texture_bytes: int
    sound_bytes: int
    """In the ROM, from which they are streamed."""
    ram_bytes: int
    rom_bytes: int
    worst_portal: Item | None
    """The portal behind which most triangles may be in view, and how many."""
    largest: list[Item]
    """The meshes, textures and other things that take the most memory."""
    foreseen: dict[str, str]
    """The budgets of a frame that the scene can exceed, each with its remedy."""


def _stored_items(scene: Scene, compiled: CompiledScene) -> list[Item]:
    """Return the parts of the file that can be large. A mesh includes its collision."""
    sections = compiled.sections
    trees = sections["TREE"]
    tree_sizes = NODES.dtype.itemsize * ((2 << trees["depth"]) - 1)
    tree_sizes += (
        FACES.dtype.itemsize * trees["faces"][:, 1] + POINTS.dtype.itemsize * trees["points"][:, 1]
    )
    collision: Counter[Mesh | None] = Counter()
    for obj, tree in zip(scene.objects, sections["COLL"]["tree"], strict=True):
        if tree != NONE:
            collision[obj.mesh] = max(collision[obj.mesh], int(tree_sizes[tree]))
    return [
        *((f'Mesh "{m.name}"', each.size + collision[m]) for m, each in compiled.meshes.items()),
        *((f'Texture "{name}"', size) for name, size in compiled.materials.textures.sizes.items()),
        ("Animation", sections["KEYS"].nbytes + sections["BKEY"].nbytes),
        ("Rooms", sum(sections[section.tag].nbytes for section in rooms.SECTIONS)),
        ("Names and properties", sections["TEXT"].nbytes + sections["PROP"].nbytes),
    ]


def _worst_portal(scene: Scene, compiled: CompiledScene) -> Item | None:
    exits: dict[str, Object] = {
        obj.name: obj.portal.partner
        for obj in scene.objects
        if obj.portal and obj.portal.partner and not obj.portal.exit_only
    }
    if not exits or not scene.camera.camera:
        return None
    centers, radii, counts = [np.zeros((0, 3))], [np.zeros(0)], [np.zeros(0, int)]
    for obj in scene.objects:
        if obj.mesh and not obj.hidden:
            mesh = compiled.meshes[obj.mesh]
            centers.append(transformed(obj.world, mesh.origin + mesh.batches["center"] * mesh.step))
            halves = (mesh.batches["half"] * mesh.step) @ np.abs(obj.world[:3, :3]).T
            radii.append(np.linalg.norm(halves, axis=1))
            counts.append(mesh.batch_triangles())
    center, radius, count = map(np.concatenate, (centers, radii, counts))
    far = scene.camera.camera.frame[-1]

    def in_view(exit_: Object) -> int:
        offsets, back = center - exit_.world[:3, 3], exit_.world[:3, 1]
        in_front = offsets @ back < radius * np.linalg.norm(back)
        return int(count[in_front & (np.linalg.norm(offsets, axis=1) - radius < far)].sum())

    return limits.largest((name, in_view(exit_)) for name, exit_ in exits.items())[0]


def measure(scene: Scene, compiled: CompiledScene, file_size: int) -> Budget:
    working = memory.working_memory(compiled.sections)
    sound_bytes = sum(map(len, scene.audio.files().values()))
    items = [item for item in (*_stored_items(scene, compiled), *working.items()) if item[1]]
    return Budget(
        triangles=sum(len(obj.mesh.triangles) for obj in scene.objects if obj.mesh),
        texture_bytes=compiled.sections["TEXL"].nbytes,
        sound_bytes=sound_bytes,
        ram_bytes=memory.PROGRAM + file_size + working.total(),
        rom_bytes=_FIXED_ROM + file_size + sound_bytes,
        worst_portal=_worst_portal(scene, compiled),
        largest=limits.largest(items, 5),
        foreseen=foreseen(scene, compiled),
    )
