"""What a compiled scene costs the console."""

from collections import Counter
from dataclasses import dataclass

import numpy as np

from .. import limits
from ..format.materials import MaterialFlag
from ..format.physics import FACES, NODES, POINTS
from ..format.schema import NONE
from ..model.scene import Array, Mesh, Object, Scene, transformed
from .scene import CompiledScene

# Measured in ares; tests/export/test_budget.py holds them to it.
_FIXED_RAM = 1_290_000  # the program, three frame buffers, depth, and libdragon's queues
_FIXED_ROM = 400_000
_PORTAL_RAM = 170_000  # views, and room for the triangles that are cut in one frame
_MATERIAL_RAM, _TEXTURED_RAM = 600, 500  # its commands for the RDP, and more to load textures
_SLOT_RAM, _CONSTRAINT_RAM = 208, 46
_INSTANCE_RAM, _LIGHT_RAM, _DRAW_RAM = 156, 20, 32
_HISTORY_RAM = 15 * 32  # for one body and one second
# As in runtime/core/draw/queue.c.
_PORTAL_COPIES, _SPARE_BATCHES, _INSTANCE_LIGHTS = 3, 4, 6

Item = tuple[str, int]


@dataclass(frozen=True)
class Budget:
    triangles: int
    """As Blender counts them: each object's and instance's."""
    texture_bytes: int
    ram_bytes: int
    rom_bytes: int
    worst_portal: Item | None
    """The portal behind which most triangles may be in view, and how many."""
    largest: list[Item]
    """The meshes, textures and other things that take the most memory."""


def _planning_ram(scene: Scene, compiled: CompiledScene) -> int:
    """Return the bytes of the lists in which a frame is planned."""
    counts = [len(compiled.meshes[obj.mesh].batches) for obj in scene.objects if obj.mesh]
    spare, lights = scene.spare_objects + 1, len(compiled.sections["LITE"])
    has_portals = len(compiled.sections["PORT"]) > 0
    draws = sum(counts) + _SPARE_BATCHES * spare
    instances = len(counts) + spare + (draws if lights > _INSTANCE_LIGHTS else 0)
    instance_size = _INSTANCE_RAM + bool(lights) * _INSTANCE_LIGHTS * _LIGHT_RAM
    lists = instances * instance_size + draws * _DRAW_RAM
    return _PORTAL_COPIES * lists + _PORTAL_RAM if has_portals else lists


def _sphere_map_ram(scene: Scene, compiled: CompiledScene) -> int:
    """Two copies of each reflecting mesh, up to a limit, in the core and again for the RSP."""
    reflects = compiled.materials.records["flags"] & MaterialFlag.SPHERE_MAP > 0
    meshes = (compiled.meshes[obj.mesh].batches for obj in scene.objects if obj.mesh)
    pairs = sum(int(each["pairs"][reflects[each["material"]], 1].sum()) for each in meshes)
    return 2 * 32 * min(2 * pairs, 4096)


def _physics_ram(slots: int, sections: dict[str, Array]) -> int:
    bodies = len(sections["BODY"]) + int(sections["PHYS"]["spare_bodies"][0])
    portals, players = len(sections["PORT"]), len(sections["PLYR"])
    for_bodies = 2400 * bodies + 1808 * min(bodies, 32) + 468 * min(6 * bodies, 96)
    for_either = 14336 if bodies or players else 0
    return 1024 + 132 * slots + 100 * portals + for_bodies + 7800 * players + for_either


def _working_memory(scene: Scene, compiled: CompiledScene) -> list[Item]:
    """Return what the runtime takes for the scene, beside its file and a copy of its indices."""
    sections, spare = compiled.sections, scene.spare_objects
    slots, constraints = len(sections["OBJS"]) + spare, len(sections["CONS"]) + spare
    textured = int((sections["MATL"]["tiles"]["texture"][:, 0] != NONE).sum())
    travellers = len(sections["BODY"]) + len(sections["PLYR"])
    return [
        ("Objects", slots * _SLOT_RAM + constraints * _CONSTRAINT_RAM),
        ("Drawing lists", _planning_ram(scene, compiled) + _sphere_map_ram(scene, compiled)),
        ("Materials", len(sections["MATL"]) * _MATERIAL_RAM + textured * _TEXTURED_RAM),
        ("Physics", _physics_ram(slots, sections)),
        ("History", int(scene.history * (travellers + 0.5) * _HISTORY_RAM)),
    ]


def _stored_items(scene: Scene, compiled: CompiledScene) -> list[Item]:
    """Return the parts of the file that can be large. A mesh includes its collision."""
    sections, materials = compiled.sections, compiled.materials
    trees = sections["TREE"]
    tree_sizes = NODES.dtype.itemsize * ((2 << trees["depth"]) - 1)
    tree_sizes += (
        FACES.dtype.itemsize * trees["faces"][:, 1] + POINTS.dtype.itemsize * trees["points"][:, 1]
    )
    collision: Counter[Mesh | None] = Counter()
    for obj, tree in zip(scene.objects, sections["COLL"]["tree"], strict=True):
        if tree != NONE:
            collision[obj.mesh] = max(collision[obj.mesh], int(tree_sizes[tree]))
    textures = zip(materials.texture_names, materials.texture_sizes, strict=True)
    return [
        *((f'Mesh "{m.name}"', each.size + collision[m]) for m, each in compiled.meshes.items()),
        *((f'Texture "{name}"', size) for name, size in textures),
        ("Animation", sections["KEYS"].nbytes),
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
    working = _working_memory(scene, compiled)
    indices = 2 * len(compiled.sections["INDX"]) + 7 * len(compiled.sections["BTCH"])
    items = [item for item in (*_stored_items(scene, compiled), *working) if item[1]]
    return Budget(
        triangles=sum(len(obj.mesh.triangles) for obj in scene.objects if obj.mesh),
        texture_bytes=compiled.materials.texels.nbytes,
        ram_bytes=_FIXED_RAM + file_size + indices + sum(size for _, size in working),
        rom_bytes=_FIXED_ROM + file_size,
        worst_portal=_worst_portal(scene, compiled),
        largest=limits.largest(items, 5),
    )
