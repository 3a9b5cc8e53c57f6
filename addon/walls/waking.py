"""Which bodies the walls leave alone.

In Blender's simulation an Animated body wakes whatever its bounding box overlaps, and a wall's
box covers the scene. The one way to let a body sleep on is to keep it from colliding with the
walls, so they leave its collision collections. Other bodies that are only in those are lent an
unused one. Bodies share a loan only if they have the same collections, so no new pair collides.

A rigid-body constraint could part them with no change to a body, but Blender goes on using one
after it is freed, and crashes.
"""

from bpy.types import Object, Scene

from ..cameras import active_cameras
from ..tags import split_tags
from ..writing import assign
from . import objects, query

_LENT = "liminal64_lent"


def starts_asleep(obj: Object) -> bool:
    return is_active_body(obj) and (
        obj.rigid_body.use_deactivation and obj.rigid_body.use_start_deactivated
    )


def is_active_body(obj: Object) -> bool:
    return obj.rigid_body is not None and obj.rigid_body.type == "ACTIVE"


def exempt(scene: Scene) -> set[Object]:
    """Return the bodies that carry the camera, and the sleepers that the walls must not wake."""
    settings = scene.liminal64.walls
    bodies = set()
    for carrier in active_cameras(scene):
        while carrier := carrier.parent:
            if is_active_body(carrier):
                bodies.add(carrier)
    if not settings.wake or settings.wake_include or settings.wake_exclude:
        sleepers = filter(starts_asleep, objects.simulated(scene).objects)
        bodies |= {b for b in sleepers if not query.wakes(settings, split_tags(b.liminal64.tags))}
    return bodies


def apply(scene: Scene, moving: bool) -> None:
    """Make the walls Animated if they are `moving`, and keep them off the exempt bodies."""
    if objects.simulated(scene) is None:
        return
    walls = [obj for obj in objects.find(scene).values() if obj.rigid_body]
    for wall in walls:
        assign(wall.rigid_body, kinematic=moving)

    spared = _lend(scene, exempt(scene) if moving else set())
    for wall in walls:
        objects.spare(wall, spared)
    if joints := scene.rigidbody_world.constraints:  # a 0.1.0 file spares bodies with joints
        objects.delete(filter(query.is_wall, joints.objects))


def take_back(scene: Scene) -> None:
    """Leave each body in the collision collections that the user gave it."""
    if scene.liminal64.walls.collection and objects.simulated(scene):
        _lend(scene, set())


def _lend(scene: Scene, exempt: set[Object]) -> set[int]:
    """Return the collision collections that the walls must leave, and keep other bodies held."""
    ledger = scene.liminal64.walls.collection
    lent = set(ledger.get(_LENT, ()))
    if not (exempt or lent):
        return set()
    bodies = [o for o in objects.simulated(scene).objects if o.rigid_body and not query.is_wall(o)]
    own = {body: objects.layers_of(body) - lent for body in bodies}
    spared = {layer for body in exempt for layer in own.get(body, ())}
    held = {body for body in bodies if is_active_body(body) and body not in exempt}
    needy = sorted({own[body] for body in held if own[body] and own[body] <= spared}, key=sorted)
    free = sorted(set(objects.LAYERS).difference(*own.values()), reverse=True)
    if len(free) < max(len(needy), 1):
        spared, needy = set(), []
    loans = dict(zip(needy, free, strict=False))
    for body, layers in own.items():
        loan = {loans[layers]} if body in held and layers in loans else set()
        objects.set_layers(body, layers | loan)
    ledger[_LENT] = sorted(loans.values())
    return spared
