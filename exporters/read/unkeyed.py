"""Keeps the edits to animated values that have no key yet, which a change of frame discards."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

import bpy
from bpy.types import ID, FCurve, Scene

from ...addon.animation import curves_of

_KINDS = ("objects", "cameras", "lights", "curves", "shape_keys", "materials", "worlds")


def is_animated(data: ID | None) -> bool:
    animation = getattr(data, "animation_data", None)
    return bool(animation and (animation.action or animation.drivers or animation.nla_tracks))


def keyed_curves(data: ID | None) -> list[FCurve]:
    """Return the curves of its action, and of those in its NLA."""
    animation = getattr(data, "animation_data", None)
    if animation is None:
        return []
    strips = (strip for track in animation.nla_tracks for strip in track.strips)
    actions = {animation.action, *(strip.action for strip in strips)} - {None}
    return [curve for action in actions for curve in curves_of(action)]


def read_value(data: ID, path: str) -> Any:
    value: Any = data.path_resolve(path)
    return value[:] if hasattr(value, "__getitem__") else value


def assign_value(data: ID, path: str, value: Any) -> None:
    is_custom = path.endswith('"]')
    head, _, name = path.rpartition('["' if is_custom else ".")
    owner = data.path_resolve(head) if head else data
    if is_custom:
        owner[bpy.utils.unescape_identifier(name.removesuffix('"]'))] = value
    else:
        setattr(owner, name, value)


@contextmanager
def unkeyed_kept(scene: Scene) -> Iterator[None]:
    owners = [scene, *(data for kind in _KINDS for data in getattr(bpy.data, kind))]
    owners += [data.node_tree for data in owners if getattr(data, "node_tree", None)]
    values = []
    for data in owners:
        for path in {curve.data_path for curve in keyed_curves(data)}:
            with suppress(ValueError):  # a curve can outlive what it animated
                values.append((data, path, read_value(data, path)))
    try:
        yield
    finally:
        for data, path, value in values:
            if read_value(data, path) != value:
                assign_value(data, path, value)
