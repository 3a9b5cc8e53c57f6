"""Reads evaluated meshes. Objects that show the same geometry get the same `Mesh`."""

import hashlib
from collections.abc import Hashable
from typing import Any

import bpy
import numpy as np

from ...addon.problems import Problem
from ..limits import MAX_TRIANGLES, TooLargeError
from ..model.material import UNSEEN
from ..model.scene import Mesh, Surface
from .arrays import floats, integers
from .film import Film
from .materials.parts import read_parts
from .materials.reader import MaterialReader


def _fingerprint(mesh: Mesh) -> Hashable:
    digest = hashlib.sha1(mesh.positions.tobytes(), usedforsecurity=False)
    for surface in mesh.surfaces:
        for array in (surface.vertices, surface.normals, surface.uvs, surface.colors):
            digest.update(b"" if array is None else array.tobytes())
    return digest.digest(), tuple(surface.material for surface in mesh.surfaces)


class MeshReader:
    def __init__(
        self, problems: list[Problem], film: Film, override: bpy.types.Material | None
    ) -> None:
        """`override` takes the place of every material."""
        self._problems, self._override = problems, override
        self.materials = MaterialReader(problems, film=film)
        self._by_address: dict[Hashable, Mesh | None] = {}
        self._by_content: dict[Hashable, Mesh] = {}
        self._triangle_count = 0

    def forget_addresses(self) -> None:
        """Call this after a change of frame, on which Blender may reuse a mesh's memory."""
        self._by_address.clear()

    def read(
        self, evaluated: bpy.types.Object, owner: bpy.types.Object, is_seen: bool
    ) -> Mesh | None:
        """Return the mesh of an evaluated mesh object, or None if it has no faces.

        Problems name `owner`, which for an instance is the object that makes it.
        """
        slots = tuple(slot.material and slot.material.original for slot in evaluated.material_slots)
        slots = (self._override,) if self._override else slots
        key = evaluated.data.as_pointer(), slots, is_seen
        if key not in self._by_address:
            try:
                # While another window has it in Edit Mode, only this copy has the triangles.
                editing = evaluated.original.mode == "EDIT" or evaluated.data.is_editmode
                data = evaluated.to_mesh() if editing else evaluated.data
                mesh = self._read(data, slots, owner, is_seen)
            finally:
                evaluated.to_mesh_clear()
            self._by_address[key] = mesh and self._share(mesh)
        return self._by_address[key]

    def _share(self, mesh: Mesh) -> Mesh:
        shared = self._by_content.setdefault(_fingerprint(mesh), mesh)
        if shared is mesh:
            self._triangle_count += len(mesh.triangles)
        return shared

    def _read(
        self,
        data: Any,
        slots: tuple[bpy.types.Material, ...],
        owner: bpy.types.Object,
        is_seen: bool,
    ) -> Mesh | None:
        count = len(data.loops) - 2 * len(data.polygons)
        if count <= 0:
            return None
        if count > MAX_TRIANGLES or self._triangle_count > MAX_TRIANGLES:
            sizes = [(mesh.name, len(mesh.triangles)) for mesh in self._by_content.values()]
            raise TooLargeError.of_triangles([*sizes, (owner.name, count)])
        positions = floats(data.attributes["position"].data, "vector", 3)
        if not np.isfinite(positions).all():
            message = f'"{owner.name}" has vertices at no finite position. Delete them.'
            self._problems.append(Problem("ERROR", message, owner.name))
            return None

        corners = integers(data.loop_triangles, "loops", 3)
        vertices = integers(data.loops, "vertex_index")
        normals = floats(data.corner_normals, "vector", 3)
        if not is_seen:
            return Mesh(
                owner.name, positions, [Surface(UNSEEN, vertices[corners], normals[corners])]
            )
        slot_of = np.zeros(len(corners), np.int32)
        if len(slots) > 1:
            slot_of = integers(data.loop_triangles, "material_index").clip(0, len(slots) - 1)
        surfaces: list[Surface] = []
        for slot in np.unique(slot_of):
            source, chosen = slots[slot] if slots else None, corners[slot_of == slot]
            parts = read_parts(self.materials, source, owner, data, chosen)
            surfaces += (
                Surface(material, vertices.take(loops), normals.take(loops, 0), uvs, colors)
                for material, loops, uvs, colors in parts
            )
        return Mesh(owner.name, positions, surfaces)
