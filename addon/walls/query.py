"""Questions about a scene's walls. Nothing here changes the scene."""

import re
from collections.abc import Iterable
from typing import NamedTuple

import bpy
from bpy.types import Object, Scene, ViewLayer
from mathutils import Matrix

from .. import frustum
from ..cameras import marked_shots
from ..frustum import FACES, Plane, Window
from ..library import is_local
from ..problems import LiminalError, Problem
from ..tags import split_tags
from .settings import DEFAULT_PREFIX, WallSettings

ROLE = "liminal64_wall"
"""The custom property that marks the walls' objects. It holds a face, or a helper's job."""


class View(NamedTuple):
    """The arguments of `frustum.planes`."""

    matrix: tuple[tuple[float, ...], ...]
    window: Window
    near: float
    far: float
    margin: float


def is_wall(obj: Object) -> bool:
    """Say whether `obj` is a wall, or one of the helpers that the walls need."""
    return ROLE in obj  # type: ignore[operator]


def has_walls(scene: Scene) -> bool:
    return scene.liminal64.walls.enabled


def is_up(settings: WallSettings, face: str) -> bool:
    return face.upper() in settings.faces


def prefix(settings: WallSettings) -> str:
    """Return the prefix in force, which is the default if the field is blank."""
    return settings.prefix.strip() or DEFAULT_PREFIX


def names(scene: Scene) -> tuple[str, ...]:
    """Return the six walls' names in the order of `FACES`, whether or not they exist."""
    return tuple(f"{prefix(scene.liminal64.walls)}.{face}" for face in FACES)


def wall_tags(settings: WallSettings, face: str) -> tuple[str, ...]:
    """Return the tags of the wall on `face`."""
    return split_tags(f"{settings.tags},{prefix(settings)},{face}")


def wakes(settings: WallSettings, tags: Iterable[str]) -> bool:
    """Say whether a moving wall wakes a body with `tags`.

    An expression is searched for in each tag. Raises LiminalError if one is malformed.
    """
    if not settings.wake:
        return False
    include = _expression(settings.wake_include, "Include")
    exclude = _expression(settings.wake_exclude, "Exclude")
    tags = tuple(tags)
    if exclude and any(map(exclude.search, tags)):
        return False
    return not include or any(map(include.search, tags))


def _expression(text: str, label: str) -> re.Pattern[str] | None:
    try:
        return re.compile(text) if text else None
    except (re.error, OverflowError, RecursionError) as error:
        raise LiminalError(
            f'The walls\' {label} expression "{text}" is malformed: {error}. Mend it or clear it'
        ) from None


def aspect(scene: Scene) -> float:
    """Return the width of the scene's picture over its height."""
    render = scene.render
    width = render.resolution_x * render.pixel_aspect_x
    return width / (render.resolution_y * render.pixel_aspect_y)


def overrides(
    settings: WallSettings, near: float | None, far: float | None
) -> tuple[float | None, float | None]:
    """Return the distances given, or else the settings'. None means the camera's clip range."""
    return (
        settings.near if near is None and settings.use_near else near,
        settings.far if far is None and settings.use_far else far,
    )


def view_layer_of(scene: Scene) -> ViewLayer:
    return bpy.context.view_layer if scene == bpy.context.scene else scene.view_layers[0]


def camera_matrix(scene: Scene, camera: Object) -> Matrix:
    """Blender keeps `matrix_world` up to date only for a scene that is in a window."""
    depsgraph = view_layer_of(scene).depsgraph
    return (camera.evaluated_get(depsgraph) if depsgraph else camera).matrix_world


def view(
    scene: Scene, camera: Object | None, near: float | None = None, far: float | None = None
) -> View:
    """Return what `camera` sees. A distance left out comes from the settings or the camera."""
    if camera is None:
        raise LiminalError("The walls have no camera to follow. Set one in Scene properties")
    if camera.type != "CAMERA":
        raise LiminalError(f'"{camera.name}" is not a camera. Give the walls a camera to follow')
    data = camera.data
    if data.type not in {"PERSP", "ORTHO"}:
        raise LiminalError(
            f'Flat walls cannot bound the panoramic or custom view of "{camera.name}". '
            "Make it Perspective or Orthographic"
        )
    near, far = overrides(scene.liminal64.walls, near, far)
    near = data.clip_start if near is None else near
    far = data.clip_end if far is None else far
    orthographic = data.type == "ORTHO"
    sensor = data.sensor_height if data.sensor_fit == "VERTICAL" else data.sensor_width
    span = data.ortho_scale if orthographic else sensor / data.lens
    shift = (data.shift_x, data.shift_y)
    window = frustum.window(span, aspect(scene), data.sensor_fit, shift, orthographic)
    matrix = tuple(row[:] for row in camera_matrix(scene, camera))
    return View(matrix, window, near, far, scene.liminal64.walls.margin)


def _camera_planes(
    scene: Scene, camera: Object | None, near: float | None = None, far: float | None = None
) -> tuple[Plane, ...]:
    """Return the planes of `camera`, or raise a LiminalError that names it."""
    seen = view(scene, camera, near, far)
    try:
        found = frustum.planes(*seen)
    except LiminalError as error:
        raise LiminalError(f'The walls cannot follow "{camera.name}". {error}') from None
    if seen.margin < 0 and not _has_room(scene.liminal64.walls, found):
        raise LiminalError(
            f"A Margin of {seen.margin:g} leaves no room between the walls of "
            f'"{camera.name}". Raise the Margin, or Far'
        )
    return found


def _has_room(settings: WallSettings, found: tuple[Plane, ...]) -> bool:
    """Say whether opposite walls that are up stay apart at the far plane, where it is widest."""
    left, _, top, *_ = found
    lower_right = frustum.corners(found)[5]
    return all(
        plane.distance(lower_right) > 0 or not all(is_up(settings, face) for face in pair)
        for plane, pair in ((left, ("left", "right")), (top, ("top", "bottom")))
    )


def planes(scene: Scene, near: float | None = None, far: float | None = None) -> tuple[Plane, ...]:
    """Return the active camera's six planes in world space, in the order of `FACES`.

    They include the margin, and the scene need not have walls.
    `near` and `far` replace the settings for this call. Raises
    LiminalError if there is no camera, if it is panoramic, or if far is not beyond near.
    """
    return _camera_planes(scene, scene.camera, near, far)


def _check_bodies(scene: Scene) -> None:
    wakes(scene.liminal64.walls, ())
    bodies = scene.rigidbody_world and scene.rigidbody_world.collection
    if bodies and is_local(scene) and not is_local(bodies):
        raise LiminalError(
            f'The walls cannot join "{bodies.name}", which comes from a library. '
            "Give the Rigid Body World a collection of this file, with that one inside it"
        )


def check(scene: Scene, near: float | None = None, far: float | None = None) -> tuple[Plane, ...]:
    """Return `planes`, but raise LiminalError on anything that `problems` would list."""
    _check_bodies(scene)
    for camera in dict.fromkeys(shot.camera for shot in marked_shots(scene)):
        _camera_planes(scene, camera, near, far)
    return planes(scene, near, far)


def problems(scene: Scene) -> list[Problem]:
    """Return what keeps the scene's walls from following, which is nothing if it has none."""
    if not has_walls(scene):
        return []
    found = []
    for camera in dict.fromkeys([scene.camera, *(shot.camera for shot in marked_shots(scene))]):
        try:
            _camera_planes(scene, camera)
        except LiminalError as error:
            found.append(Problem("ERROR", str(error), camera.name if camera else ""))
    try:
        _check_bodies(scene)
    except LiminalError as error:
        found.append(Problem("ERROR", str(error)))
    return found
