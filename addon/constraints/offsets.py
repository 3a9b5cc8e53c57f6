"""Works out the offsets with which a Relative Offset leaves its owner where it is."""

from collections.abc import Collection, Sequence

import bpy
import numpy as np
from bpy.types import Object
from mathutils import Matrix

from .entries import Entry

CHANNELS = ("position", "rotation", "scale")


def world_matrix(obj: Object, bone: str = "") -> Matrix:
    """Return the world matrix of an object or its bone, even if the viewport does not update it."""
    view_layer = bpy.context.view_layer
    if obj.visible_get():
        view_layer.update()
        return obj.matrix_world @ obj.pose.bones[bone].matrix if bone else obj.matrix_world.copy()
    # Blender evaluates a disabled or excluded object only for a visible one that depends on it.
    probe = bpy.data.objects.new("Probe", None)
    try:
        bpy.context.scene.collection.objects.link(probe)
        copy = probe.constraints.new("COPY_TRANSFORMS")
        copy.target, copy.subtarget = obj, bone
        view_layer.update()
        return probe.matrix_world.copy()
    finally:
        bpy.data.objects.remove(probe)
        view_layer.update()  # or a later handler would find the freed probe in the graph


def capture(
    entry: Entry,
    owner: Matrix,
    target: Matrix,
    channels: Collection[str],
    signs: Sequence[int] = (1, 1, 1),
) -> None:
    """Set the offsets of `channels` so that they lead from `target` to `owner`.

    `signs` are those that the scale offset is to have.
    """
    if "position" in channels:
        entry.offset_position = target.inverted_safe() @ owner.translation
    if "rotation" in channels:
        rotation = _nearest_rotation(owner.to_3x3() @ Matrix.Diagonal(signs))
        entry.offset_rotation = (_copied_rotation(target).transposed() @ rotation).to_euler("XYZ")
    if "scale" in channels:
        axes = zip(signs, owner.to_3x3().col, target.to_3x3().col, strict=True)
        entry.offset_scale = [
            sign * (ours.length / theirs.length if theirs.length else 1.0)
            for sign, ours, theirs in axes
        ]


def _nearest_rotation(matrix: Matrix) -> Matrix:
    """Return the rotation in `matrix`. As in Blender, a mirror counts as three negative scales."""
    left, _, right = np.linalg.svd(np.array([axis.normalized() for axis in matrix.col]).T)
    rotation = left @ right
    return Matrix((rotation * np.sign(np.linalg.det(rotation))).tolist())


def _copied_rotation(target: Matrix) -> Matrix:
    """Return the rotation that Copy Rotation takes from `target`.

    It removes shear by keeping Y and opening X and Z evenly to a right angle, then goes through
    Euler angles without regard for a mirror.
    """
    x, y, z = target.to_3x3().col
    y = y.normalized()
    x, z = ((axis - y * axis.dot(y)).normalized() for axis in (x, z))
    between, across = (x + z).normalized(), (x - z).normalized()
    square = Matrix((between + across, y, between - across)).transposed()
    return square.to_euler("XYZ").to_matrix()
