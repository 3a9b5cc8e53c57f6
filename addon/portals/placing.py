"""Makes a portal, puts it onto a face, and puts a view in front of it."""

from collections.abc import Container
from typing import NamedTuple

import bpy
from bpy.types import Collection, Depsgraph, Object, RegionView3D
from mathutils import Matrix, Vector

from ..problems import LiminalError
from . import surface
from .rays import Hit, cast

_REACH = 0.25  # how far from a point its face may be
_UP = Vector((0, 0, 1))
_AXES = [Vector(row) * sign for sign in (1, -1) for row in Matrix.Identity(3)]


class Face(NamedTuple):
    point: Vector
    normal: Vector

    @classmethod
    def facing(cls, origin: Vector, direction: Vector, hit: Hit) -> "Face":
        """Return the side of a face that a ray has hit."""
        normal = -hit.normal if hit.normal @ direction > 0 else hit.normal
        return cls(origin + direction * hit.distance, normal)


def new_portal(name: str, collection: Collection) -> Object:
    portal = bpy.data.objects.new(name, surface.new_mesh())
    collection.objects.link(portal)
    portal.liminal64.portal.enabled = True
    return portal


def _face_at(
    depsgraph: Depsgraph, point: Vector, eye: Vector | None, ignored: Container[Object]
) -> Face:
    """Return the face at `point`, on the side that `eye` sees."""
    if eye is not None:
        sight, distance = (point - eye).normalized(), (point - eye).length
        hit = cast(depsgraph, eye, sight, distance + _REACH, ignored)
        if hit and hit.distance > distance - _REACH:
            return Face.facing(eye, sight, hit)
    found = [
        Face(point + axis * (hit.distance - behind), hit.normal)
        for behind in (1e-3, _REACH)
        for axis in _AXES
        if (hit := cast(depsgraph, point - axis * behind, axis, behind + _REACH, ignored))
    ]
    if not found:
        raise LiminalError(
            "There is no solid face at the 3D cursor. Shift+right-click a wall to put it there"
        )
    return min(found, key=lambda face: (face.point - point).length)


def lay(
    obj: Object, depsgraph: Depsgraph, face: Face, view: RegionView3D | None, use_floor: bool
) -> None:
    """Lay a portal on a face: upright, or on a floor with its top away from the view."""
    centre, front = face
    screen_up = view.view_matrix.inverted().col[1].xyz if view else Vector((0, 1, 0))
    upright = abs(front.z) < 0.999
    up = _UP if upright else max((axis for axis in _AXES if not axis.z), key=screen_up.dot)
    up = (up - up.project(front)).normalized()
    scale = obj.matrix_world.median_scale or 1.0
    height = obj.liminal64.portal.height * scale
    if use_floor and upright:
        floor = cast(depsgraph, centre + front * 0.01, -up, height, obj.children_recursive)
        centre = centre + up * (height / 2 - floor.distance) if floor else centre
    rotation = Matrix([up.cross(front)[:], (-front)[:], up[:]]).transposed().to_quaternion()
    obj.matrix_world = Matrix.LocRotScale(centre, rotation, (scale,) * 3)


def snap(
    obj: Object, depsgraph: Depsgraph, point: Vector, view: RegionView3D | None, use_floor: bool
) -> None:
    """Lay a portal on the face at `point`."""
    eye = None
    if view:
        camera = view.view_matrix.inverted()
        back = camera.col[2].xyz * view.view_distance
        eye = camera.translation if view.is_perspective else point + back
    lay(obj, depsgraph, _face_at(depsgraph, point, eye, obj.children_recursive), view, use_floor)


def look_at(obj: Object, depsgraph: Depsgraph, view: RegionView3D) -> None:
    """Turn a view to the front of a portal, from inside the room that it faces."""
    centre, rotation, _ = obj.matrix_world.decompose()
    settings = obj.liminal64.portal
    back = (rotation @ Vector((0.25, -1, 0.2))).normalized()
    distance = 2.5 * max(settings.width, settings.height) * obj.matrix_world.median_scale
    if hit := cast(depsgraph, centre + back * 0.01, back, distance):
        distance = 0.9 * hit.distance
    if view.view_perspective == "CAMERA":
        view.view_perspective = "PERSP"
    view.view_location, view.view_distance = centre, distance
    view.view_rotation = back.to_track_quat("Z", "Y")
