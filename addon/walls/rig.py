"""Puts the walls on an animated camera, with `drivers`, and takes them off again.

At a cut Blender would sweep the walls to the new view, and so throw every body. They are therefore
not solid for that one step. A second set, the standby, has gone to the new view a frame early, and
is solid for that step alone. It finds the bodies inside it, and the world's Split Impulse moves
them out without giving them any speed.
"""

from collections.abc import Sequence
from itertools import pairwise

from bpy.types import Object, Scene

from ..cameras import Shot
from ..frustum import FACES
from ..writing import assign
from . import drivers, objects, query

RIG, _EYE = "rig", "eye"
_STANDBY = "standby "
_STANDBY_FACES = tuple(_STANDBY + face for face in FACES)
_RECIPE = "recipe"  # the constants that the drivers were written with


def is_animated(camera: Object | None) -> bool:
    """Say whether the passing of time may change what `camera` sees."""
    while camera:
        if camera.animation_data or camera.constraints or camera.rigid_body:
            return True
        is_keyed = getattr(camera.data, "animation_data", None)  # an empty's image has none
        if camera.parent_type != "OBJECT" or is_keyed:
            return True
        camera = camera.parent
    return False


def attach(
    scene: Scene,
    walls: Sequence[Object],
    shots: Sequence[Shot],
    near: float | None,
    far: float | None,
) -> None:
    """Make `walls` follow `shots`, unless they do. A distance of None is each camera's own."""
    settings = scene.liminal64.walls
    cameras = list(dict.fromkeys(shot.camera for shot in shots))
    keys = [(shot.frame, cameras.index(shot.camera)) for shot in shots]
    optics = drivers.Optics(query.aspect(scene), near, far, settings.margin)
    can_throw = len(cameras) > 1 and all(wall.rigid_body for wall in walls)
    cut_faces = [face for face in FACES if can_throw and query.is_up(settings, face)]
    # What is at its default is left out, so that a file from before it existed is not rewritten.
    recipe = repr((keys, *optics[:3], *filter(None, (optics.margin, cut_faces))))
    if not _is_attached(scene, recipe, cameras, bool(cut_faces)):
        detach(scene)
        rig, eye = (objects.new(role, settings.collection) for role in (RIG, _EYE))
        rig[_RECIPE] = recipe
        drivers.follow(walls, rig, eye, cameras, keys, optics)
        if cut_faces:
            _add_standby(scene, cameras, keys, optics, cut_faces)
    elif cut_faces:
        objects.ensure_set(scene, _STANDBY_FACES)
    for role, helper in objects.find(scene).items():
        objects.rename(helper, f"{query.prefix(settings)}.{role}")


def detach(scene: Scene) -> None:
    """Take the drivers away, if there are any. The walls stay where they are."""
    for role, obj in objects.find(scene).items():
        if role not in FACES:
            objects.delete([obj])
        elif obj.animation_data:
            obj.animation_data_clear()
            if obj.rigid_body:
                objects.set_solid(obj, query.is_up(scene.liminal64.walls, role))


def _add_standby(
    scene: Scene,
    cameras: list[Object],
    keys: list[tuple[int, int]],
    optics: drivers.Optics,
    faces: list[str],
) -> None:
    cuts = {frame: new for (_, old), (frame, new) in pairwise(keys) if old != new}
    # After a shot of one frame the standby has had no time to move, and no wall is solid.
    served = [frame for frame in cuts if frame - 1 not in cuts]
    collection = scene.liminal64.walls.collection
    rig, eye = (objects.new(_STANDBY + role, collection) for role in (RIG, _EYE))
    early = [(frame - 1, cuts[frame]) for frame in served]
    drivers.follow(objects.ensure_set(scene, _STANDBY_FACES), rig, eye, cameras, early, optics)
    found = objects.find(scene)
    for face in faces:
        drivers.switch(found[face], list(cuts), solid=False)
        drivers.switch(found[_STANDBY + face], served, solid=True)
    assign(scene.rigidbody_world, use_split_impulse=True)


def _is_attached(scene: Scene, recipe: str, cameras: list[Object], has_standby: bool) -> bool:
    found = objects.find(scene)
    sets = ("", _STANDBY) if has_standby else ("",)
    parts = [found.get(prefix + role) for prefix in sets for role in (RIG, _EYE, *FACES)]
    return (
        all(part and part.animation_data for part in parts)
        and found[RIG].get(_RECIPE) == recipe
        and all(_copied_by(found[prefix + _EYE]) == cameras for prefix in sets)
    )


def _copied_by(eye: Object) -> list[Object]:
    return [each.target for each in eye.constraints if each.type == "COPY_TRANSFORMS"]
