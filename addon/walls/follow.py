"""Brings the walls into line with the camera and the settings.

A still camera's walls are put in place directly, and an animated camera's get drivers. The
handlers call `refresh` after every edit and frame, so it first compares a few dozen plain values
with those that it saw last time, and never looks through the scene.
"""

from dataclasses import dataclass, field, replace
from operator import attrgetter

from bpy.types import ID, Depsgraph, Object, Scene

from ..cameras import Shot, marked_shots
from ..frustum import FACES
from ..library import is_local
from ..problems import LiminalError
from . import objects, query, rig, waking

_read_settings = attrgetter(
    "prefix", "friction", "restitution", "tags", "use_near", "use_far", "faces"
)
_read_wake_rules = attrgetter("wake", "wake_include", "wake_exclude")


@dataclass(slots=True)
class _State:
    """What the walls depend on, as plain values: a reference into Blender could go stale."""

    setup: tuple[object, ...]
    """What decides which objects there are, and their settings."""
    cuts: list[tuple[int, int, int]]
    view: tuple[object, ...]
    """What decides where the walls are."""
    poses: dict[str, tuple[float, ...]] = field(compare=False)
    """Where the walls were, to go back to if their drivers follow the camera into a problem."""


_seen: dict[int, _State] = {}


def forget(*_: object) -> None:
    _seen.clear()


def after_edit(scene: Scene, depsgraph: Depsgraph) -> None:
    _keep_up(scene, depsgraph, may_rewind=False)


def after_frame(scene: Scene, depsgraph: Depsgraph) -> None:
    _keep_up(scene, depsgraph, may_rewind=True)


def check_markers(scene: Scene) -> None:
    """Announce a camera marker that was moved or deleted, before a bake can miss it."""
    last = _seen.get(scene.session_uid)
    if query.has_walls(scene) and last and last.cuts != _cuts(scene):
        scene.update_tag()


def _keep_up(scene: Scene, depsgraph: Depsgraph, may_rewind: bool) -> None:
    if not query.has_walls(scene) or not is_local(scene):
        return
    deletions = objects.deletions
    refresh(scene, depsgraph.view_layer.objects.active)
    if may_rewind and not is_simulating(scene):
        rewind(scene)
    if objects.deletions != deletions:
        depsgraph.update()  # or the next handler to read `depsgraph.updates` would crash Blender


def refresh(scene: Scene, active: Object | None) -> None:
    """Follow whatever has changed. While there is a problem, hold the walls where they were.

    Only the `active` object is watched for new tags and sleep settings: `rewind` sees the rest.
    """
    last, state = _seen.get(scene.session_uid), _state(scene, active)
    if state == last:
        _seen[scene.session_uid] = state
        return
    try:
        _follow(scene, rebuild=not last or (state.setup, state.cuts) != (last.setup, last.cuts))
    except LiminalError:  # the panel shows it
        _hold(scene, last)
        _seen[scene.session_uid] = replace(_state(scene, active), setup=())  # rebuild once mended
    else:
        _seen[scene.session_uid] = _state(scene, active)


def rewind(scene: Scene) -> None:
    """Get ready for a new run of the simulation, by applying the waking rules to every body."""
    found = objects.find(scene)
    if found.keys() >= set(FACES) and not query.problems(scene):
        waking.apply(scene, moving=rig.RIG in found)


def update(scene: Scene, active: Object | None, near: float | None, far: float | None) -> None:
    """Follow now, at distances that last until the next change. Raise LiminalError on a problem."""
    _follow(scene, rebuild=True, near=near, far=far)
    _seen[scene.session_uid] = _state(scene, active)


def _follow(
    scene: Scene, rebuild: bool, near: float | None = None, far: float | None = None
) -> None:
    settings = scene.liminal64.walls
    planes = query.check(scene, near, far)
    found = objects.find(scene)
    walls = objects.ensure(scene) if rebuild else [found[face] for face in FACES]

    if shots := _animated_shots(scene):
        rig.attach(scene, walls, shots, *query.overrides(settings, near, far))
        moving = True
    else:
        rig.detach(scene)
        eye = query.camera_matrix(scene, scene.camera).translation
        moved = [
            objects.place(wall, plane, eye, settings.epsilon)
            for wall, plane in zip(walls, planes, strict=True)
        ]
        # Walls that stand still let every body sleep. Once moved, they push until the next rewind.
        moving = is_simulating(scene) and (any(moved) or _is_moving(walls[0]))
    if rebuild or moving != _is_moving(walls[0]):
        waking.apply(scene, moving)


def _hold(scene: Scene, last: _State | None) -> None:
    found = objects.find(scene)
    if rig.RIG in found:
        rig.detach(scene)
        for face in last.poses.keys() & found.keys() if last else ():
            objects.set_pose(found[face], last.poses[face])  # the drivers have followed the fault


def is_simulating(scene: Scene) -> bool:
    """Say whether the scene is past the first frame of its simulation."""
    world = scene.rigidbody_world
    return world is not None and scene.frame_current > world.point_cache.frame_start


def _is_moving(wall: Object) -> bool:
    return wall.rigid_body is not None and wall.rigid_body.kinematic


def _animated_shots(scene: Scene) -> list[Shot]:
    """Return the shots that drivers must follow, which is none for a still camera."""
    camera = scene.camera
    return marked_shots(scene) or ([Shot(0, camera)] if rig.is_animated(camera) else [])


def _uid(block: ID | None) -> int:
    return block.session_uid if block else 0


def _cuts(scene: Scene) -> list[tuple[int, int, int]]:
    return [(frame, _uid(camera), _uid(camera.parent)) for frame, camera in _animated_shots(scene)]


def _state(scene: Scene, active: Object | None) -> _State:
    settings, found = scene.liminal64.walls, objects.find(scene)
    bodies = objects.simulated(scene)
    view: query.View | None
    try:
        view = query.view(scene, scene.camera)
    except LiminalError:
        view = None
    setup = (
        _read_settings(settings),
        _read_wake_rules(settings),
        settings.collection and settings.collection.users,
        bodies and (bodies.session_uid, len(bodies.objects)),
        [(obj.session_uid, obj.name, obj.users) for obj in found.values()],
        (active.session_uid, active.liminal64.tags) if _sleeps(active) else None,
    )
    poses = {face: objects.pose(found[face]) for face in FACES if face in found}
    held_by = [bool(obj.animation_data) for obj in found.values()] if rig.RIG in found else poses
    return _State(setup, _cuts(scene), (view, settings.epsilon, held_by), poses)


def _sleeps(obj: Object | None) -> bool:
    return obj is not None and waking.starts_asleep(obj)
