"""Records armatures' poses, as Blender evaluates them with all their constraints."""

from collections.abc import Collection
from typing import Any

import numpy as np
from bpy.types import ArmatureModifier, Depsgraph, Object

from ...addon.constraints import native
from ..model.rigs import Poses
from ..model.scene import Array
from .arrays import floats
from .instances import relative

_SHAPES = 12  # of one recording, at which the deformed meshes are kept


def modifier_of(obj: Object) -> ArmatureModifier | None:
    """Return the Armature modifier that the game plays."""
    modifiers: Any = obj.modifiers if obj.type == "MESH" else ()
    return next(
        (m for m in modifiers if m.type == "ARMATURE" and m.object and m.show_viewport), None
    )


def skins_of(sources: Collection[Object]) -> dict[Object, list[Object]]:
    """Return each armature among `sources`, with those of them that it deforms."""
    ordered = sorted(sources, key=lambda obj: obj.name_full)
    skins: dict[Object, list[Object]] = {obj: [] for obj in ordered if obj.type == "ARMATURE"}
    for obj in ordered:
        if (modifier := modifier_of(obj)) and modifier.object in skins:
            skins[modifier.object].append(obj)
    return skins


def hangs_from_bone(obj: Object) -> bool:
    parent = obj.parent
    is_on_armature = parent and parent.type == "ARMATURE" and obj.parent_type == "BONE"
    return bool(is_on_armature and obj.parent_bone in parent.data.bones)


def hangs_plainly(obj: Object) -> bool:
    """Say whether a bone and the object's own channels are all that place it."""
    return (
        hangs_from_bone(obj)
        and len(obj.constraints) == len(native.owned(obj))
        and not obj.parent.data.bones[obj.parent_bone].use_relative_parent
    )


def local_matrix(evaluated: Object) -> Array:
    """Return where an object that hangs from a bone is, in that bone's space."""
    bone = evaluated.parent.pose.bones[evaluated.parent_bone]
    if not hangs_plainly(evaluated.original):
        above = np.array(evaluated.parent.matrix_world @ bone.matrix)
        return relative(above, np.array(evaluated.matrix_world))
    local = np.array(evaluated.matrix_parent_inverse @ evaluated.matrix_basis)
    local[1, 3] += bone.bone.length  # Blender hangs it from the tail
    return local


def with_still_bone(matrices: Array) -> Array:
    """Return Blender's matrices, which are by columns, with one more that does nothing."""
    return np.vstack([matrices.reshape(-1, 4, 4).transpose(0, 2, 1), np.identity(4, "f")[None]])


class Recording:
    """One armature through some frames, and at a few of them the meshes that it deforms."""

    def __init__(self, armature: Object, skins: list[Object], frames: Array) -> None:
        self._armature = armature
        self._numbers = {frame: number for number, frame in enumerate(frames.tolist())}
        self._with_shapes = set(np.linspace(0, len(frames) - 1, _SHAPES).round().tolist())
        size = len(frames), len(armature.pose.bones) + 1, 4, 4
        self.poses = Poses(frames, np.zeros(size, np.float32))
        self.shapes: dict[Object, dict[int, Array]] = {skin: {} for skin in skins}
        """Each skin's vertices in its own space, by the number of the pose."""

    def take(self, frame: float, depsgraph: Depsgraph) -> None:
        """Record the scene as it stands, if `frame` is one of those wanted."""
        if (number := self._numbers.get(frame)) is None:
            return
        bones = self._armature.evaluated_get(depsgraph).pose.bones
        self.poses.matrices[number] = np.nan_to_num(with_still_bone(floats(bones, "matrix", 16)))
        for skin, shapes in self.shapes.items() if number in self._with_shapes else ():
            mesh: Any = skin.evaluated_get(depsgraph).data
            shapes[number] = floats(mesh.vertices, "co", 3)
