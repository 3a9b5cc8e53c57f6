"""Scenes for the runtime's physics, and what happens in them, step by step."""

import re
from math import pi
from pathlib import Path

import bpy
import numpy as np
from mathutils import Matrix

from . import game
from .build import add, add_box

GRAVITY = 9.81
EYE = 1.5
"""The default player's."""
FLOOR, CEILING = (-90, 0, 0), (90, 0, 0)
"""The turns, in degrees, of a portal that faces up and of one that faces down."""

GAME = Path(__file__).parents[1] / "physics" / "physics_game.c"


def add_mesh(name, points, faces, **attributes):
    mesh = bpy.data.meshes.new(name)
    mesh.from_pydata(points, [], faces)
    return add(name, mesh, **attributes)


def add_floor(size=20, **attributes):
    corners = [(x * size / 2, y * size / 2, 0) for x, y in ((-1, -1), (1, -1), (1, 1), (-1, 1))]
    return add_mesh("Floor", corners, [range(4)], **attributes)


def add_room(center, size=(8, 8, 4)):
    """A box of single faces, with the middle of its floor at `center`."""
    return add_box("Room", size, location=np.add(center, (0, 0, size[2] / 2)))


def add_grid(name, size, cells, **attributes):
    """A flat square of 2 x `cells` x `cells` triangles."""
    bpy.ops.mesh.primitive_grid_add(size=size, x_subdivisions=cells, y_subdivisions=cells)
    grid = bpy.context.object
    for attribute, value in {"name": name, **attributes}.items():
        setattr(grid, attribute, value)
    return grid


def add_trigger(name, size, at, **attributes):
    volume = add_box(name, size, location=at, hide_render=True, **attributes)
    volume.liminal64.physics.collision = "TRIGGER"
    return volume


def _rigid(obj, **settings):
    scene = bpy.context.scene
    if scene.rigidbody_world is None:
        bpy.ops.rigidbody.world_add()
    if scene.rigidbody_world.collection is None:
        scene.rigidbody_world.collection = bpy.data.collections.new("Bodies")
    scene.rigidbody_world.collection.objects.link(obj)
    for name, value in settings.items():
        setattr(obj.rigid_body, name, value)
    return obj


def passive(obj, **settings):
    return _rigid(obj, type="PASSIVE", collision_shape="BOX", **settings)


def add_body(
    name,
    at,
    shape="BOX",
    size=1,
    rotation=(0, 0, 0),
    tags="",
    asleep=False,
    damped=True,
    **settings,
):
    """A dynamic body, `size` across. `settings` are those of Blender's rigid body."""
    body = add_box(name, np.broadcast_to(size, 3), location=at, rotation_euler=rotation)
    body.liminal64.tags = tags
    if not damped:
        settings |= {"linear_damping": 0, "angular_damping": 0}
    sleep = {"use_deactivation": asleep, "use_start_deactivated": asleep}
    return _rigid(body, collision_shape=shape, **sleep, **settings)


def add_player(at=(0, 0, 0), rotation_euler=(0, 0, 0), **settings):
    player = add("Player", location=at, rotation_euler=rotation_euler)
    for name, value in {"enabled": True, **settings}.items():
        setattr(player.liminal64.player, name, value)
    return player


def add_pair(entry, leave, name="", **settings):
    """Each end is a place, turns in degrees and perhaps a scale. Unturned, it faces -Y."""
    ends = []
    for letter, (at, degrees, *scale) in zip("AB", (entry, leave), strict=True):
        mesh = bpy.data.meshes.new(name + letter)
        ends.append(add(name + letter, mesh, location=at, rotation_euler=np.radians(degrees)))
        ends[-1].scale = (scale or [1]) * 3
    ends[0].liminal64.portal.partner = ends[1]
    for setting, value in settings.items():
        setattr(ends[0].liminal64.portal, setting, value)
    return ends


def through(entry):
    """The matrix that takes what goes into `entry` to where it comes out."""
    bpy.context.view_layer.update()
    leave = entry.liminal64.portal.partner
    return np.array(
        leave.matrix_world @ Matrix.Rotation(pi, 4, "Z") @ entry.matrix_world.inverted()
    )


def key(owner, path, values):
    """Insert keyframes, by frame, with straight lines between them."""
    for frame, value in values.items():
        setattr(owner, path, value)
        owner.keyframe_insert(path, frame=frame)
    action = owner.animation_data.action
    bags = action.layers[0].strips[0].channelbags if bpy.app.version >= (4, 4) else [action]
    for curve in (curve for bag in bags for curve in bag.fcurves if curve.data_path == path):
        for point in curve.keyframe_points:
            point.interpolation = "CONSTANT" if isinstance(value, bool) else "LINEAR"
    bpy.context.scene.frame_set(1)


def order(step, *words):
    """Have the game make a call just before a step. physics_game.c lists the calls."""
    orders = bpy.context.scene.objects.get("Orders") or add("Orders")
    call = " ".join(map(str, words))
    orders[str(step)] = f"{orders[str(step)]};{call}" if str(step) in orders else call


def walk(steps, forward=1, turn=0):
    return f"{steps} stick {turn:.2f} {forward}"


def hold(steps, button):
    return f"{steps} {button}"


def _word(text):
    if not re.fullmatch(r"-?[\d.]+", text):
        return text
    return float(text) if "." in text else int(text)


class Run:
    """Each array has a row for the start, and then one for each step that was recorded."""

    def __init__(self, states, log):
        self._objects, self._log = [state.objects for state in states], log
        self.steps = np.array([state.step for state in states])
        self.clock = np.array([state.clock for state in states])
        self.eye = np.array([state.eye for state in states])

    def _column(self, name, field):
        return np.array(
            [getattr(objects[name], field) for objects in self._objects if name in objects]
        )

    def matrix(self, name):
        return self._column(name, "matrix")

    def position(self, name):
        return self.matrix(name)[:, :3, 3]

    def velocity(self, name):
        return self._column(name, "velocity")

    def spin(self, name):
        return self._column(name, "spin")

    def gravity(self, name):
        return self._column(name, "gravity")

    def asleep(self, name):
        return self._column(name, "asleep")

    def copies(self, name):
        """Where each object with the name ends up."""
        return [
            obj.matrix.translation
            for each, obj in self._objects[-1].items()
            if each.split("#")[0] == name
        ]

    @property
    def over_budget(self):
        """The names of the budgets that the game said it had hit."""
        return {
            found[1] for line in self._log if (found := re.match(r"Over budget \((.+?)\)", line))
        }

    def crossings(self):
        """Each traveller and the portal that it went into, in order."""
        return [event[1:] for event in self.events("cross")]

    def events(self, kind):
        """The game's log lines of one kind, each as its step and its other words."""
        lines = (line.split() for line in self._log if line.startswith(f"{kind} "))
        return [tuple(map(_word, words[1:])) for words in lines]


def play(*script, every=1, on="sanitized"):
    """Export the scene and play lines of input. A bare number is that many idle steps."""
    lines = [str(line) for line in script]
    steps = sum(int(line.split()[0]) for line in lines)
    transcript = game.play(
        steps, on=on, script="\n".join(lines), code=GAME.read_text(), states=range(0, steps, every)
    )
    return Run(transcript.states, transcript.log)
