"""The objects that are not scenery: the player, cameras, portals, skies and keyframes."""

import math
import random
from collections.abc import Mapping, Sequence

import bpy
from bpy.types import Object, Scene
from mathutils import Matrix, Vector

from . import patterns
from .architecture import DOOR_HEIGHT, DOOR_WIDTH
from .model import Model, Point, placement
from .paints import CRATE, FLAME, GOLD, IRON, Paint, linear

Action = Mapping[str, object]
"""The settings of one action of a rule."""

CLIP_END = 70.0
"""Places that are further apart than this never cost each other any time."""
CYCLE = 180
"""The frames after which all that spins or sways is as it was."""
PHASE = f"frame * {math.tau / CYCLE:.8f}"
"""For drivers: an angle that goes round once in a cycle."""

# From straight down to straight up. A portal's view must cut the sky, so it has few triangles.
DUSK_SKY = (0x40307C, 0xFFB088, 0xB864A8, 0x101050)
MORNING_SKY = (0x68A0E8, 0xFFF8E4, 0x90CCFF, 0x2860D0)
_SKY_PROFILE = ((0, -22), (66, -1), (62, 17), (0, 62))  # radius and height
_HAZE = (65, -9)  # where half a sky has faded into the world's colour
_WORLD = 0x8C80B0
_STAR_DISTANCE = 40


def _set(item: object, values: Mapping[str, object]) -> None:
    for key, value in values.items():
        setattr(item, key, value)


def add(name: str, data: bpy.types.ID | None = None, **attributes: object) -> Object:
    obj = bpy.data.objects.new(name, data)
    bpy.context.scene.collection.objects.link(obj)
    _set(obj, attributes)
    return obj


def follow(obj: Object, kind: str, target: Object | None = None, **channels: bool) -> None:
    """Give `obj` a constraint, with channels such as `use_scale=True`."""
    bpy.context.view_layer.update()
    with bpy.context.temp_override(object=obj, selected_objects=[obj]):
        bpy.ops.liminal64.constraint_add(type=kind, target=target.name if target else "")
    _set(obj.liminal64.constraints[-1], channels)


def camera(name: str, place: Point, target: Point, lens: float = 24) -> Object:
    data = bpy.data.cameras.new(name)
    data.lens, data.clip_start, data.clip_end = lens, 0.15, CLIP_END
    aim = (Vector(target) - Vector(place)).to_track_quat("-Z", "Y")
    return add(name, data, location=place, rotation_euler=aim.to_euler())


def begin(title: str, start: Point) -> Object:
    """Set up the scene, its lights and its camera, and return a player who stands at `start`."""
    scene = bpy.context.scene
    scene.liminal64.title = title
    scene.liminal64.portals.color = linear(0x2C2048)
    scene.render.resolution_x, scene.render.resolution_y, scene.render.fps = 640, 480, 30
    scene.view_settings.view_transform = "Standard"
    world = scene.world = bpy.data.worlds.new("Dusk")
    world.color = linear(_WORLD)
    if world.node_tree:
        world.node_tree.nodes["Background"].inputs["Color"].default_value = (*world.color, 1)
    sun = add("Sun", bpy.data.lights.new("Sun", "SUN"), rotation_euler=(0.7, 0.7, 0))
    sun.location.z, sun.data.color, sun.data.energy = 12, linear(0xFFE4C0), 3

    x, y, z = start
    scene.camera = camera("Camera", (x, y, z + 1.5), (x, y + 1, z + 1.5))
    player = _figure(start)
    player.liminal64.player.enabled, player.liminal64.player.jump = True, 0.5
    return player


def _figure(place: Point) -> Object:
    """Add a cloak and a hat, to be seen through portals and by other cameras."""
    figure = Model("Player", place)
    figure.lathe([(0.56, 0), (0, 1.75)], Paint(0xF8F0E8), sides=4)
    figure.lathe([(0, 1.0), (0.36, 1.58)], IRON, sides=4)
    figure.lathe([(0.55, 1.54), (0, 2.05)], Paint(0xE04858), sides=4)
    for x in (-0.08, 0.08):
        with figure.at(x, 0.225, 1.44, turn=180):
            figure.face([(-0.04, 0, -0.04), (0.04, 0, -0.04), (0, 0, 0.05)], Paint(FLAME.color))
    return figure.finish()


def portal(name: str, sill: Matrix, rise: float = DOOR_HEIGHT / 2) -> Object:
    """Add one end of a pair, with its middle `rise` above the frame `sill`."""
    obj = add(name, bpy.data.meshes.new(name), matrix_world=sill @ placement(z=rise))
    settings = obj.liminal64.portal
    settings.enabled, settings.width, settings.height = True, DOOR_WIDTH, DOOR_HEIGHT
    return obj


def link(entry: Object, partner: Object, **settings: object) -> None:
    _set(entry.liminal64.portal, {"partner": partner, **settings})


def trigger(name: str, middle: Point, size: Point) -> Object:
    obj = add(name, location=middle, scale=Vector(size) / 2, empty_display_type="CUBE")
    obj.liminal64.physics.collision = "TRIGGER"
    return obj


def sky(name: str, colors: Sequence[int] = DUSK_SKY, stars: int = 16, whole: bool = True) -> Object:
    """Add a dome with a moon, which surrounds the camera of every view.

    One that is not `whole` leaves what is below the horizon to the world's colour, at less cost.
    """
    dome = Model(name)
    paint = Paint(0, patterns.clouds, (70, 40), glows=True)
    if whole:
        dome.lathe(_SKY_PROFILE[::-1], paint, 6, colors[::-1], wrap=False)
    else:
        dome.lathe(_SKY_PROFILE[:0:-1], paint, 6, colors[:0:-1], wrap=False)
        dome.lathe([_SKY_PROFILE[1], _HAZE], Paint(0, glows=True), 6, (colors[1], _WORLD))

    def disc(bearing: float, height: float, radius: float, sides: int) -> None:
        with dome.at(turn=bearing, roll=height), dome.at(-_STAR_DISTANCE):
            turns = [math.tau * i / sides for i in range(sides)]
            dome.face([(0, radius * math.cos(a), radius * math.sin(a)) for a in turns], FLAME)

    disc(-68, 19, 2.8, 12)
    scatter = random.Random(5)
    for index in range(stars):
        disc(360 * index / stars, scatter.uniform(20, 48), scatter.uniform(0.18, 0.28), 3)
    obj = dome.finish()
    obj.visible_shadow, obj.hide_select = False, True
    follow(obj, "COPY_CAMERA")
    bpy.context.scene.liminal64.use_clear = not whole
    return obj


def star(name: str, place: Point, radius: float) -> Object:
    """Add a gold, five-pointed star that faces along Y."""
    model = Model(name, place)
    rim = [
        (reach * math.sin(math.tau * i / 10), 0, reach * math.cos(math.tau * i / 10))
        for i, reach in enumerate([radius, radius * 0.45] * 5)
    ]
    for turn in (0, 180):
        with model.at(turn=turn):
            for i in range(10):
                facet = Paint(FLAME.color if i % 2 else GOLD.color, glows=True)
                model.face([(0, -radius * 0.3, 0), rim[i], rim[i - 1]], facet)
    return model.finish(solid=False)


def crate(place: Point, size: float, color: int = CRATE.color) -> Object:
    """Add a rigid body that stands on `place`, asleep."""
    half = size / 2
    model = Model("Crate", (place[0], place[1], place[2] + half))
    model.box((-half, half), (-half, half), (-half, half), CRATE.tinted(color))
    obj = bpy.context.view_layer.objects.active = model.finish()
    obj.liminal64.tags = "crate"
    bpy.ops.rigidbody.object_add()
    body = obj.rigid_body
    body.collision_shape, body.friction, body.restitution = "BOX", 0.8, 0.4
    body.use_deactivation = body.use_start_deactivated = True
    return obj


def drive(obj: Object, path: str, index: int, expression: str) -> None:
    """Animate one number by an expression of `frame`."""
    obj.driver_add(path, index).driver.expression = expression


def spin(obj: Object) -> None:
    drive(obj, "rotation_euler", 2, PHASE)


def show_between(obj: Object, first: int, last: int) -> None:
    """Key `obj` to be there from frame `first` to frame `last` alone."""
    for frame in (first - 1, first, last + 1):
        obj.hide_render = obj.hide_viewport = frame != first
        obj.keyframe_insert("hide_render", frame=frame)
        obj.keyframe_insert("hide_viewport", frame=frame)


def piece(kind: str, place: Point) -> Object:
    """Add one of the sidebar's pieces, and return the part that has its rules."""
    bpy.context.scene.cursor.location = place
    bpy.ops.liminal64.piece_add(type=kind)
    return bpy.context.object


def say(text: str, seconds: float = 6) -> Action:
    return {"type": "SAY", "text": text, "seconds": seconds}


def task(text: str) -> Action:
    """What to do next stays in a corner, until the next task replaces it."""
    return {"type": "SAY", "text": text, "position": "TOP_LEFT"}


def rule(
    owner: Object | Scene,
    event: str,
    *actions: Action,
    only_if: Mapping[str, int] | None = None,
    **settings: object,
) -> None:
    """Add a rule. `only_if` has the values that variables must equal."""
    added = owner.liminal64.rules.add()
    _set(added, {"event": event, **settings})
    for variable, value in (only_if or {}).items():
        _set(added.conditions.add(), {"variable": variable, "value": value})
    for action in actions:
        _set(added.actions.add(), action)
