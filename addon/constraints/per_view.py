"""Where a stack that uses the camera puts its owner, for a camera that Blender knows nothing of."""

from typing import Any

from bpy.types import Object
from mathutils import Matrix

from . import native
from .entries import Entry, entries_of, follows_camera, has_effect, look_axes, uses_camera


def world_matrix(obj: Object, eye: Matrix) -> Matrix:
    """Return the matrix that an evaluated object would have if the camera's were `eye`."""
    if not follows_camera(obj):
        return obj.matrix_world
    matrix = _before_stack(obj)
    if follows_camera(obj.parent):
        matrix = world_matrix(obj.parent, eye) @ obj.parent.matrix_world.inverted_safe() @ matrix
    for index, entry in enumerate(entries_of(obj)):
        if has_effect(entry) and (target := _target(obj, index, eye)):
            matrix = (_turned if entry.type == "LOOK_AT" else _followed)(entry, matrix, target)
    return matrix


def _before_stack(obj: Object) -> Matrix:
    """Where more than a parent has moved it, the stack's last result is the nearest there is."""
    has_others = len(obj.constraints) > len(native.owned(obj))
    if has_others or obj.rigid_body or obj.parent_type != "OBJECT":
        return obj.matrix_world
    parent = obj.parent.matrix_world @ obj.matrix_parent_inverse if obj.parent else Matrix()
    return parent @ obj.matrix_basis


def _target(obj: Object, index: int, eye: Matrix) -> Matrix | None:
    if uses_camera(entries_of(obj)[index]):
        return eye
    if not (target := next(map(native.followed_by, native.of_entry(obj, index)), None)):
        return None
    return world_matrix(target, eye) if target == obj.parent else target.matrix_world


def _followed(entry: Entry, matrix: Matrix, target: Matrix) -> Matrix:
    position, rotation, scale = target.decompose()
    if entry.type == "RELATIVE_OFFSET":
        position = target @ entry.offset_position
        rotation = rotation @ entry.offset_rotation.to_quaternion()
        scale = scale * entry.offset_scale
    taken = entry.use_position, entry.use_rotation, entry.use_scale
    choices = zip(taken, (position, rotation, scale), matrix.decompose(), strict=True)
    parts: list[Any] = [new if is_taken else own for is_taken, new, own in choices]
    return Matrix.LocRotScale(*parts)


def _turned(entry: Entry, matrix: Matrix, target: Matrix) -> Matrix:
    """Do as the Locked Tracks of `native` do."""
    track, sign, up = look_axes(entry)
    for locked in (up,) if entry.use_upright else (up, 3 - track - up):
        old = matrix.to_3x3().col
        toward = (target.translation - matrix.translation) * sign
        axes = {locked: old[locked].normalized()}
        axes[track] = (toward - axes[locked] * toward.dot(axes[locked])).normalized()
        third = 3 - track - locked
        axes[third] = axes[(third + 1) % 3].cross(axes[(third + 2) % 3])
        if axes[third].length:
            matrix = matrix.copy()
            for index, axis in axes.items():
                matrix.col[index][:3] = axis * old[index].length
    return matrix
