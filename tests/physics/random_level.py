"""A closed level of three rooms, and what plain geometry says of those who travel in it."""

from itertools import product

import bpy
import numpy as np

from support.build import add_box
from support.physics import (
    CEILING,
    EYE,
    FLOOR,
    add_body,
    add_pair,
    add_player,
    add_room,
    add_trigger,
    key,
    through,
)

CENTERS = np.array([(0, 0, 2), (40, 0, 2), (80, 0, 2)])
HALF = np.array((3, 3, 2))
BODIES = ("Crate", "Ball", "Plank")
PAIRS = ("Time", "Size", "Pit", "Well", "Turn", "Sunk", "High", "Drain")
SOLIDS = ("Step", "Ramp", "Press", "Ram", "Lift")
TRIGGERS = ("BehindTime", "BeyondTime", "BeyondSize", "UnderPit", "Slant", "BeyondSunk", "Rider")


def _add_portals():
    door, hole = {"width": 3.8, "height": 3.8}, {"width": 2, "height": 2}
    add_pair(((0, 3, 1.9), (0, 0, 0)), ((37, 0, 1.9), (0, 0, 90)), "Time", time_offset=-2, **door)
    add_pair(((3, 0, 1.9), (0, 0, -90)), ((40, -3, 1.71), (0, 0, 180), 0.9), "Size", **door)
    add_pair(((1, -1, 0), FLOOR), ((41, 1, 4), CEILING), "Pit", shape="ELLIPSE", **hole)
    add_pair(((39, -1, 0), FLOOR), ((-3, 0, 1), (0, 0, 90)), "Well", **hole)
    turned = ((1.1, -3, 2), (0, 90, 180))
    add_pair(((40, 3, 1.9), (0, 0, 0)), turned, "Turn", carry_gravity=True, **door)
    # These exits are partly in a floor and a wall, in a ceiling, and more than half in a floor.
    add_pair(((43, 1, 1.9), (0, 0, -90)), ((77, -2, 1.6), (0, 0, 90)), "Sunk", **door)
    add_pair(((79, 3, 1.9), (0, 0, 0)), ((83, -1, 3), (0, 0, -90)), "High", **door)
    add_pair(((80, 0.5, 0), FLOOR), ((81, -3, -0.2), (0, 0, 180)), "Drain", **hole)


def _add_machines():
    """Each goes there and back in the two seconds of the time portal, so travel leaves it be."""
    bpy.context.scene.frame_end = 48
    for name, size, start, end in (
        ("Press", (1.6, 1.6, 0.6), (-2.2, 2.2, 3), (-2.2, 2.2, 0.3)),
        ("Ram", (1.2, 0.6, 2.4), (37.6, -1.5, 1.2), (37.6, -2.7, 1.2)),
        ("Lift", (1.6, 1.6, 0.3), (82.2, 2.2, 0.15), (82.2, 2.2, 3.85)),
    ):
        key(add_box(name, size), "location", {3: start, 23: end, 26: end, 46: start})


def build_level():
    for x in CENTERS[:, 0]:
        add_room((x, 0, 0), 2 * HALF)
    add_box("Step", (1, 1, 0.3), location=(-2.5, -2.5, 0.15))
    add_box("Ramp", (1, 2, 0.2), location=(42.5, -2, 0.3), rotation_euler=(-0.4, 0, 0))
    _add_portals()
    _add_machines()
    add_trigger("BehindTime", (4, 1, 4), (0, 3.52, 2))
    add_trigger("BeyondTime", (0.6, 4, 4), (37.32, 0, 2))
    add_trigger("BeyondSize", (4, 0.6, 4), (40, -2.68, 2))
    add_trigger("UnderPit", (3, 3, 1), (1, -1, -0.4))
    add_trigger("Slant", (5, 0.3, 1), (0, 0, 1), rotation_euler=(0.5, 0.4, 0.7))
    add_trigger("BeyondSunk", (1, 3, 2), (77, -2, 0.5))
    add_trigger("Rider", (2.5, 2.5, 1), (0, 0, 0.6), parent=bpy.data.objects["Lift"])
    add_player((-1, 0, 0))
    add_body("Crate", (1, 2, 1), size=0.5)
    add_body("Ball", (-1, 2, 1), "SPHERE", 0.6, restitution=0.5)
    add_body("Plank", (41, 0, 1), size=(1.2, 0.3, 0.1))


def _half_of(name):
    return np.array(bpy.data.objects[name].bound_box).max(0)


def _mapped(matrices, points):
    """Points by state, through one matrix or one for each state."""
    return points @ matrices[..., :3, :3].swapaxes(-1, -2) + matrices[..., None, :3, 3]


def depth_in(run, box, points):
    """How deep the deepest of each state's points is in a box. Negative if all are outside."""
    local = _mapped(np.linalg.inv(run.matrix(box)), points)
    return (_half_of(box) - abs(local)).min(2).max(1)


def frames_of(run, name):
    """By state, a matrix at a body's centre or the player's eye, turned and scaled as its shape."""
    if name != "Player":
        return run.matrix(name)
    frames, sizes = run.eye.copy(), np.linalg.norm(run.eye[:, :3, 0], axis=1, keepdims=True)
    up = -run.gravity(name) / np.linalg.norm(run.gravity(name), axis=1, keepdims=True)
    side = np.cross(up, (0.6, 0.48, 0.64))
    side /= np.linalg.norm(side, axis=1, keepdims=True)
    frames[:, :3, :3] = np.stack([side, np.cross(up, side), up], axis=2) * sizes[..., None]
    return frames


SPACING = 0.1
"""No part of a traveller is further than this from one of its points, at its first size."""


def points_of(name):
    """Points all through a traveller's shape, in its own frame."""
    half = np.array((0.3, 0.3, 0.9)) if name == "Player" else _half_of(name)
    axes = (np.linspace(-each, each, round(2 * each / SPACING) + 1) for each in half)
    points = np.array(list(product(*axes)))
    if name in ("Player", "Ball"):
        axis = np.clip(points, -(half - 0.3), half - 0.3)
        points = axis + (points - axis) * 0.3 / np.linalg.norm(
            points - axis, axis=1, keepdims=True
        ).clip(0.3)
    return points - (0, 0, EYE - 0.9) if name == "Player" else points


def where_it_is(frames, points):
    """A traveller's points by state, with those that are through a portal at its exit.

    Also returns the states that points cannot settle: those in which it is in two portals, or only
    just touches the plane of one.
    """
    whole = _mapped(frames, points)
    found, portals = whole.copy(), np.zeros(len(frames), int)
    grazes, sizes = np.zeros(len(frames), bool), np.linalg.norm(frames[:, :3, 0], axis=1)
    for pair, end in product(PAIRS, "AB"):
        portal = bpy.data.objects[pair + end]
        matrix, settings = through(portal), portal.liminal64.portal
        into = np.linalg.inv(portal.matrix_world)
        x, y, z = _mapped(into, frames[:, :3, 3]).T
        across = np.array([x / settings.width, z / settings.height]) * 2
        within = np.linalg.norm(across, 2 if settings.shape == "ELLIPSE" else np.inf, axis=0) <= 1
        states = np.flatnonzero(within & (y <= 0) & (y > -30))
        depths = _mapped(into, whole[states])[..., 1:2]
        behind = depths > 0
        grazes[states] |= abs(depths.max((1, 2))) < SPACING / 5 * sizes[states]
        found[states] = np.where(behind, _mapped(matrix, whole[states]), found[states])
        portals[states] += behind.any((1, 2))
    return found, grazes | (portals > 1)
