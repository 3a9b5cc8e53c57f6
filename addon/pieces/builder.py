"""Puts one piece's objects, clips and rules into a scene."""

from collections.abc import Sequence
from itertools import count
from typing import Any

import bpy
from bpy.types import ID, Action, Collection, Object, ViewLayer
from mathutils import Vector

from ..rules import variables
from .shapes import Shape
from .sounds import fill_foley, sound

Triple = tuple[float, float, float]
Step = dict[str, Any]
"""The settings of one action of a rule."""


def do(kind: str, **fields: Any) -> Step:
    return {"type": kind, **fields}


def play(obj: Object, **fields: bool) -> Step:
    """Return the action that plays the clip that `Builder.animate` gave to `obj`."""
    return do("PLAY_CLIP", target=obj, clip=obj.animation_data.action, **fields)


def ring(name: str, **fields: Any) -> Step:
    """Return the action that plays one of our own sounds."""
    return do("PLAY_SOUND", sound=sound(name), **fields)


def _assign(item: Any, settings: dict[str, Any]) -> None:
    for name, value in settings.items():
        if (name, value) != ("target", item.id_data):  # an empty target says "itself" more plainly
            setattr(item, name, value)


def add_rule(
    owner: variables.Owner,
    event: str,
    *actions: Step,
    only_if: Sequence[Step] = (),
    **settings: Any,
) -> None:
    rule = owner.liminal64.rules.add()
    _assign(rule, {"event": event, **settings})
    for condition in only_if:
        _assign(rule.conditions.add(), condition)
    for action in actions:
        _assign(rule.actions.add(), action)


def new_variable(name: str) -> str:
    """Return `name`, with a number after it if the file has such a variable already."""
    taken = set(variables.names())
    numbered = (f"{name} {number}" for number in count(2))
    return name if name not in taken else next(each for each in numbered if each not in taken)


class Builder:
    def __init__(self, view_layer: ViewLayer, collection: Collection, origin: Vector) -> None:
        self.view_layer, self._collection, self._origin = view_layer, collection, origin
        self._scene: Any = view_layer.id_data
        self.objects: list[Object] = []

    def add(
        self,
        name: str,
        data: Shape | ID | None,
        location: Triple = (0, 0, 0),
        parent: Object | None = None,
        collision: str = "AUTO",
    ) -> Object:
        """Add an object. Its `location` counts from its parent, or else from the piece's origin."""
        obj = bpy.data.objects.new(name, data.mesh(name) if isinstance(data, Shape) else data)
        obj.parent = parent
        obj.location = Vector(location) + (Vector() if parent else self._origin)
        obj.liminal64.physics.collision = collision
        self._collection.objects.link(obj)
        self.objects.append(obj)
        return obj

    def zone(self, name: str, parent: Object, size: Triple, y: float = 0) -> Object:
        """Add an unseen trigger that stands on the parent's origin, or `y` from it."""
        zone = self.add(name, None, (0, y, size[2] / 2), parent, "TRIGGER")
        zone.empty_display_type, zone.scale = "CUBE", Vector(size) / 2
        return zone

    def animate(
        self,
        obj: Object,
        verb: str,
        path: str,
        axis: int,
        keys: dict[float, float],
        eased: bool = True,
    ) -> None:
        """Give `obj` an action, named by what it does. `keys` has each value by its second."""
        action: Action = bpy.data.actions.new(f"{obj.name} {verb}")
        obj.animation_data_create().action = action
        if bpy.app.version >= (4, 4):
            curve = action.fcurve_ensure_for_datablock(obj, path, index=axis)
        else:
            curve = action.fcurves.new(path, index=axis)
        rate = self._scene.render.fps / self._scene.render.fps_base
        frame = self._scene.frame_start - 1
        for second, value in keys.items():
            frame = max(frame + 1, self._scene.frame_start + round(second * rate))
            key = curve.keyframe_points.insert(frame, value)
            key.interpolation = "BEZIER" if eased else "LINEAR"
            key.handle_left_type = key.handle_right_type = "AUTO_CLAMPED"
        curve.update()

    def make_body(self, obj: Object) -> None:
        """Make a box a rigid body, which only an operator can."""
        with bpy.context.temp_override(scene=self._scene, object=obj, active_object=obj):
            bpy.ops.rigidbody.object_add()
        obj.rigid_body.collision_shape, obj.rigid_body.mass = "BOX", 10
        fill_foley(obj)
