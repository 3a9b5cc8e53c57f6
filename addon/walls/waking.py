"""Which bodies the walls leave alone.

In Blender's simulation an Animated body wakes whatever its bounding box overlaps, and a wall's
box covers the scene. The one way to let a body sleep on is to keep it from colliding with the
walls. A rigid-body constraint that limits nothing does that with no change to the body itself.
"""

from itertools import product

import bpy
from bpy.types import Collection, Object, Scene

from ..cameras import active_cameras
from ..tags import split_tags
from ..writing import assign
from . import objects, query

_EXEMPTION = "exemption"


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

    world = scene.rigidbody_world
    missing = set(product(walls, exempt(scene) if moving else ()))
    idle = []
    for helper in filter(query.is_wall, world.constraints.objects[:] if world.constraints else ()):
        joint = helper.rigid_body_constraint
        if joint and (joint.object1, joint.object2) in missing:
            missing.remove((joint.object1, joint.object2))
        else:
            idle.append(helper)
    # A helper whose wall was deleted is safe to join anew, but not to free, so those go first.
    idle.sort(key=lambda helper: not getattr(helper.rigid_body_constraint, "object1", True))
    if missing and world.constraints is None:
        world.constraints = bpy.data.collections.new("RigidBodyConstraints")
    for wall, body in sorted(missing, key=lambda pair: (pair[0].name, pair[1].name)):
        _join(
            idle.pop()
            if idle and idle[-1].rigid_body_constraint
            else _new_helper(world.constraints),
            wall,
            body,
        )
    objects.delete(idle)


def _new_helper(constraints: Collection) -> Object:
    helper = objects.new(_EXEMPTION, constraints)  # which gives it a constraint
    helper.name = f"Wall {_EXEMPTION}"
    return helper


def _join(helper: Object, wall: Object, body: Object) -> None:
    """Writing the type, even unchanged, makes a simulation that is under way take notice."""
    joint = helper.rigid_body_constraint
    joint.type, joint.disable_collisions = "GENERIC", True
    joint.object1, joint.object2 = wall, body
