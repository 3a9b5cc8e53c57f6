"""What a compiled scene costs the console."""

from dataclasses import dataclass

import numpy as np

from .. import limits
from ..model.scene import Object, Scene, transformed
from .material_records import SPHERE_MAP
from .scene import CompiledScene

# Measured in ares; tests/export/test_budget.py holds them to it.
_FIXED_RAM = 1_150_000  # the program, three frame buffers, depth, and libdragon's queues
_FIXED_ROM = 330_000
_PORTAL_RAM = 130_000  # room for the triangles that are cut in one frame
_MATERIAL_RAM = 2_400
_SLOT_RAM, _CONSTRAINT_RAM = 184, 46
_INSTANCE_RAM, _LIGHT_RAM, _BATCH_RAM = 150, 20, 28
_HISTORY_RAM = 15 * 32  # for one body and one second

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
    """The meshes, textures and animations that take the most bytes."""


def _planning_ram(scene: Scene, compiled: CompiledScene) -> int:
    """Return the bytes that runtime/core/plan.c and the N64 back end take."""
    counts = [len(compiled.meshes[obj.mesh].batches) for obj in scene.objects if obj.mesh]
    has_portals = any(obj.portal for obj in scene.objects)
    copies = 3 if has_portals else 1
    instances = copies * (len(counts) + scene.spare_objects)
    batches = copies * (sum(counts) + 4 * scene.spare_objects)
    lights = min(sum(bool(obj.light) for obj in scene.objects), 6)
    indices = 2 * len(compiled.sections["INDX"]) + 8 * len(compiled.sections["BTCH"])
    lists = instances * (_INSTANCE_RAM + lights * _LIGHT_RAM) + batches * _BATCH_RAM
    return lists + indices + has_portals * _PORTAL_RAM + _sphere_map_ram(scene, compiled)


def _sphere_map_ram(scene: Scene, compiled: CompiledScene) -> int:
    """Two copies of each reflecting mesh, up to a limit, in the core and again for the RSP."""
    reflects = compiled.looks.materials["flags"] & SPHERE_MAP > 0
    meshes = (compiled.meshes[obj.mesh].batches for obj in scene.objects if obj.mesh)
    pairs = sum(int(each["pairs"][reflects[each["material"]], 1].sum()) for each in meshes)
    return 2 * 32 * min(2 * pairs, 4096)


def _world_ram(scene: Scene) -> int:
    objects, spare = scene.objects, scene.spare_objects
    constraints = sum(len(obj.constraints) for obj in objects) + spare
    bodies = sum(bool(obj.physics and obj.physics.is_free) for obj in objects)
    history = int(scene.history * (bodies + 0.5) * _HISTORY_RAM)
    return (len(objects) + spare) * _SLOT_RAM + constraints * _CONSTRAINT_RAM + history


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
    looks = compiled.looks
    items = [(f'Mesh "{mesh.name}"', each.size) for mesh, each in compiled.meshes.items()]
    textures = zip(looks.texture_names, looks.texture_sizes, strict=True)
    items += [(f'Texture "{name}"', size) for name, size in textures]
    items += [("Animation", compiled.sections["KEYS"].nbytes)]
    items += [("Objects and history", _world_ram(scene))]
    ram = _FIXED_RAM + file_size + compiled.physics_memory + len(looks.materials) * _MATERIAL_RAM
    return Budget(
        triangles=sum(len(obj.mesh.triangles) for obj in scene.objects if obj.mesh),
        texture_bytes=looks.texels.nbytes,
        ram_bytes=ram + _world_ram(scene) + _planning_ram(scene, compiled),
        rom_bytes=_FIXED_ROM + file_size,
        worst_portal=_worst_portal(scene, compiled),
        largest=limits.largest((item for item in items if item[1]), 5),
    )
