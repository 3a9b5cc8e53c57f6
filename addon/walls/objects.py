"""The six wall objects: making, finding, placing and deleting them.

Any write to a wall outdates the rigid-body cache, so every function here compares first.
"""

import math
import re
from collections.abc import Container, Iterable, Sequence
from itertools import compress, product

import bpy
from bpy.types import Collection, Mesh, Object, Scene
from mathutils import Vector

from ..frustum import FACES, Plane
from ..library import is_local
from ..muting import handlers_muted
from ..writing import assign
from . import query
from .query import ROLE

_EXTENT = 10_000.0
"""How far a wall extends sideways and outward. It stands in for a half-space, so that neither
speed nor a cut gets a body past it. Blender simulates in double precision and takes the size."""

SOLID = "rigid_body.collision_collections"
LAYERS = range(20)
"""The numbers of Blender's collision collections."""
_SPARED = "liminal64_spared"
_PLACED = "liminal64_placed"  # the plane that a wall was last put on, then the pose that gave it
_SLAB_FACES = [(0, 1, 3, 2), (4, 6, 7, 5), (0, 4, 5, 1), (2, 3, 7, 6), (0, 2, 6, 4), (1, 5, 7, 3)]

deletions = 0
"""How many objects `delete` has freed."""


def find(scene: Scene) -> dict[str, Object]:
    """Return what the walls' collection holds of ours, by role. An original wins over its copy."""
    collection = scene.liminal64.walls.collection
    members = collection.objects[:] if collection else ()
    return {role: obj for obj in reversed(members) if (role := obj.get(ROLE))}


def simulated(scene: Scene) -> Collection | None:
    """Return the collection of the scene's rigid bodies."""
    world = scene.rigidbody_world
    return world.collection if world else None


def add_world(scene: Scene) -> None:
    """Give `scene` a rigid-body world for its whole frame range, unless it has one."""
    if scene.rigidbody_world is None:
        with bpy.context.temp_override(scene=scene):
            bpy.ops.rigidbody.world_add()
        cache = scene.rigidbody_world.point_cache
        cache.frame_start, cache.frame_end = scene.frame_start, scene.frame_end
    if scene.rigidbody_world.collection is None:
        scene.rigidbody_world.collection = bpy.data.collections.new("RigidBodyWorld")


def new(role: str, collection: Collection, mesh: Mesh | None = None) -> Object:
    """Return a new object that takes part in the simulation and is never seen."""
    obj = bpy.data.objects.new(role, mesh)
    obj[ROLE] = role
    obj.hide_render = obj.hide_viewport = True
    obj.display_type = "WIRE"
    collection.objects.link(obj)
    return obj


def ensure(scene: Scene) -> list[Object]:
    """Return the six walls, restoring what is missing and applying the settings."""
    settings = scene.liminal64.walls
    _leave_shared(scene)
    if settings.collection is None:
        settings.collection = bpy.data.collections.new(query.prefix(settings))
    collection = settings.collection
    if collection.users < 2:  # the settings are one user, and a place in the scene is the other
        scene.collection.children.link(collection)
    rename(collection, query.prefix(settings))

    found = find(scene)
    if not found.keys() >= set(FACES):  # any that left the collection would double the new ones
        delete(obj for obj in _owned(scene) - set(found.values()) if not obj.rigid_body_constraint)
    delete({obj for obj in collection.objects if query.is_wall(obj)} - set(found.values()))
    walls = ensure_set(scene, FACES)
    for wall, face in zip(walls, FACES, strict=True):
        assign(wall.liminal64, tags=", ".join(query.wall_tags(settings, face)))
    return walls


def ensure_set(scene: Scene, roles: Sequence[str]) -> list[Object]:
    """Return a wall for each face, with the `roles` given, as the settings would have it."""
    settings, found, bodies = scene.liminal64.walls, find(scene), simulated(scene)
    walls = [found.get(role) or new(role, settings.collection, _slab(role)) for role in roles]
    for wall, role, face in zip(walls, roles, FACES, strict=True):
        rename(wall, f"{query.prefix(settings)}.{role}")
        if bodies and (wall.rigid_body is None or bodies not in wall.users_collection):
            _make_rigid(wall, bodies)
        if wall.rigid_body:
            assign(wall.rigid_body, friction=settings.friction, restitution=settings.restitution)
            if not (is_switched(wall) and query.is_up(settings, face)):
                set_solid(wall, query.is_up(settings, face))
    return walls


def set_solid(wall: Object, solid: bool) -> None:
    """Make `wall` collide with every collision collection that it does not spare, or with none."""
    set_layers(wall, set(LAYERS) - spared_by(wall) if solid else ())


def layers_of(body: Object) -> frozenset[int]:
    """Return the numbers of the collision collections that `body` is in."""
    return frozenset(compress(LAYERS, body.rigid_body.collision_collections))


def set_layers(body: Object, layers: Container[int]) -> None:
    wanted = tuple(layer in layers for layer in LAYERS)
    if body.rigid_body.collision_collections[:] != wanted:
        body.rigid_body.collision_collections = wanted


def spared_by(wall: Object) -> set[int]:
    return set(wall.get(_SPARED, ()))


def spare(wall: Object, layers: set[int]) -> None:
    """Keep `wall` out of the collision collections `layers`, even while it is solid."""
    if layers == spared_by(wall):
        return
    wall[_SPARED] = sorted(layers)
    set_solid(wall, bool(layers_of(wall)))
    for layer in LAYERS if is_switched(wall) else ():
        wall.animation_data.drivers.find(SOLID, index=layer).mute = layer in layers


def is_switched(wall: Object) -> bool:
    """Say whether drivers decide when `wall` is solid."""
    return bool(wall.animation_data and wall.animation_data.drivers.find(SOLID))


def _slab(name: str) -> Mesh:
    mesh = bpy.data.meshes.new(name)
    mesh.from_pydata(
        list(product((-_EXTENT, _EXTENT), (-_EXTENT, _EXTENT), (-_EXTENT, 0))), [], _SLAB_FACES
    )
    return mesh


def _make_rigid(wall: Object, bodies: Collection) -> None:
    if bodies in wall.users_collection:
        bodies.objects.unlink(wall)
    bodies.objects.link(wall)  # which gives it a rigid body
    body = wall.rigid_body
    body.type = "PASSIVE"
    body.collision_shape = "CONVEX_HULL"  # a Box would be centred on the origin
    body.mesh_source = "BASE"
    body.use_margin, body.collision_margin = True, 0.0


def _other_scenes(scene: Scene) -> list[Scene]:
    return [other for other in bpy.data.scenes if other != scene]


def _leave_shared(scene: Scene) -> None:
    """Part from what a copy of a scene starts out sharing with it: its walls, and its bodies."""
    settings, others = scene.liminal64.walls, _other_scenes(scene)
    shared = settings.collection
    if shared and any(other.liminal64.walls.collection == shared for other in others):
        settings.collection = None
        for parent in filter(is_local, (scene.collection, *scene.collection.children_recursive)):
            if shared in parent.children[:]:
                parent.children.unlink(shared)
    for kind in ("collection", "constraints"):
        members = getattr(scene.rigidbody_world, kind, None)
        if members and any(
            getattr(other.rigidbody_world, kind, None) == members for other in others
        ):
            members = members.copy()
            for obj in list(filter(query.is_wall, members.objects)):
                members.objects.unlink(obj)
            setattr(scene.rigidbody_world, kind, members)


def _owned(scene: Scene) -> set[Object]:
    """Return the scene's walls and helpers. It may also show another scene's, or a library's."""
    world = scene.rigidbody_world
    places = [scene, scene.liminal64.walls.collection]
    places += [world.collection, world.constraints] if world else []
    seen = {obj for place in places if place for obj in place.objects if query.is_wall(obj)}
    theirs = {obj for other in _other_scenes(scene) for obj in find(other).values()}
    return set(filter(is_local, seen - theirs))


def delete(objects: Iterable[Object]) -> None:
    """Free the objects, after any helpers that join them: freeing a joint touches its bodies."""
    global deletions
    doomed = set(objects)
    if any(obj.rigid_body for obj in doomed):
        for helper in filter(query.is_wall, bpy.data.objects):
            if (joint := helper.rigid_body_constraint) and joint.object1 in doomed:
                doomed.add(helper)
    for obj in sorted(doomed, key=lambda obj: (not obj.rigid_body_constraint, obj.name)):
        deletions += 1
        mesh = obj.data
        if obj.rigid_body:
            _remove_body(obj)
        if obj.rigid_body_constraint and bpy.app.version < (4, 5):
            _remove_joint(obj)
        bpy.data.objects.remove(obj)
        if isinstance(mesh, Mesh) and not mesh.users:
            bpy.data.meshes.remove(mesh)


def _remove_body(wall: Object) -> None:
    """Take `wall` out of its own simulation, which only an operator can do.

    Blender takes the body of an object that it frees out of every scene's simulation. That
    corrupts those that never held it, and the next step crashes.
    """
    scenes = [scene for scene in bpy.data.scenes if scene.rigidbody_world]
    home = next((each for each in scenes if simulated(each) in wall.users_collection), None)
    if home and len(scenes) > 1:
        wall.hide_viewport = False
        layer = query.view_layer_of(home)
        with handlers_muted(), bpy.context.temp_override(scene=home, view_layer=layer, object=wall):
            bpy.ops.rigidbody.object_remove()


def _remove_joint(helper: Object) -> None:
    """Blender 4.2 goes on using a joint whose object is freed, unless an operator removed it."""
    scenes = (scene for scene in bpy.data.scenes if scene.rigidbody_world)
    home = next(
        (s for s in scenes if s.rigidbody_world.constraints in helper.users_collection), None
    )
    if home is None:
        return
    layer = query.view_layer_of(home)
    active = layer.objects.active
    home.collection.objects.link(helper)
    helper.hide_viewport, layer.objects.active = False, helper
    try:
        with (
            handlers_muted(),
            bpy.context.temp_override(scene=home, view_layer=layer, object=helper),
        ):
            bpy.ops.rigidbody.constraint_remove()
    finally:
        layer.objects.active = active


def delete_all(scene: Scene) -> bool:
    """Delete the walls and their helpers, and say whether there were any."""
    _leave_shared(scene)
    owned = _owned(scene)
    delete(owned)
    settings = scene.liminal64.walls
    collection, settings.collection = settings.collection, None
    if collection and not (collection.objects or collection.children):
        bpy.data.collections.remove(collection)
    return bool(owned)


def rename(block: Object | Collection, name: str) -> None:
    """Name `block`, unless it has that name, or the numbered one that Blender gave instead."""
    if name not in (block.name, re.sub(r"\.\d{3,}$", "", block.name)):
        block.name = name


def pose(wall: Object) -> tuple[float, ...]:
    return wall.location[:] + wall.rotation_euler[:] + wall.scale[:]


def set_pose(wall: Object, values: Sequence[float]) -> None:
    wall.location, wall.rotation_euler, wall.scale = values[:3], values[3:6], values[6:]


def plane(wall: Object) -> Plane:
    """Return the plane that `wall` is on."""
    normal = wall.rotation_euler.to_matrix().col[2]
    return Plane(normal[:], -normal.dot(wall.location))


def place(wall: Object, plane: Plane, eye: Vector, epsilon: float) -> bool:
    """Put `wall` on `plane`, centred beside `eye`, and say whether that had to move it."""
    if _PLACED in wall:  # type: ignore[operator]
        placed = tuple(wall[_PLACED])
        untouched = placed[4:] == pose(wall)
        if untouched and not plane.moved(Plane(placed[:3], placed[3]), epsilon):
            return False
    x, y, z = plane.normal
    location = eye - Vector(plane.normal) * plane.distance(eye[:])
    set_pose(wall, (*location[:], math.atan2(math.hypot(x, y), z), 0, math.atan2(x, -y), 1, 1, 1))
    wall[_PLACED] = (x, y, z, plane.constant, *pose(wall))
    return True
