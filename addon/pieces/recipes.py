"""How each piece is put together. A recipe returns the object whose rules to show first.

A part that a clip moves is a child, so that its keys hold wherever the piece is put.
"""

import math
from collections.abc import Callable
from typing import NamedTuple

from bpy.types import Object

from ..library import why_locked
from ..physics import player_of
from ..portals import surface
from ..rules import variables
from . import models
from .builder import Builder, Triple, add_rule, do, new_variable, play, ring
from .shapes import Shape

_COUNTER, _GUN = "coins", "gun"


def _spin(build: Builder, obj: Object) -> None:
    build.animate(obj, "Spins", "rotation_euler", 2, {0: 0, 2: math.tau}, eased=False)
    add_rule(obj, "START", play(obj, use_loop=True))


def _pickup(build: Builder, name: str, shape: Shape, location: Triple = (0, 0, 1)) -> Object:
    return build.add(name, shape, location, collision="TRIGGER")


def key_and_door(build: Builder) -> Object:
    variable = new_variable("key")
    frame = build.add("Locked Doorway", models.door_frame("Gold"))
    door = build.add("Locked Door", models.locked_door(), (-models.DOOR_WIDTH / 2, 0, 0), frame)
    build.animate(door, "Opens", "rotation_euler", 2, {0: 0, 0.8: math.pi / 2})
    lock = build.zone("Lock", frame, (models.DOOR_WIDTH, 2, 2))
    has_key = {"variable": variable, "test": "AT_LEAST"}
    add_rule(lock, "ENTER", play(door), ring("Door"), only_if=[has_key], once=True)
    locked = do("SAY", text="It is locked. Find the key.", seconds=3)
    add_rule(lock, "ENTER", locked, ring("Locked"), only_if=[has_key | {"test": "LESS"}])

    key = _pickup(build, "Key", models.key(), (-2.5, -3, 1))
    found = do("SAY", text="You found a key.", seconds=3)
    add_rule(key, "ENTER", do("SET", variable=variable), found, ring("Key"), do("DESTROY"))
    _spin(build, key)
    return lock


def plate_and_door(build: Builder) -> Object:
    frame = build.add("Plate Doorway", models.door_frame("Mint"))
    door = build.add("Plate Door", models.sinking_door(), parent=frame)
    build.animate(door, "Opens", "location", 2, {0: 0, 0.5: -models.DOOR_HEIGHT - 0.02})
    plate = build.add("Plate", models.plate(), (-2.5, -4.5, 0), collision="TRIGGER")
    top = build.add("Plate Top", models.plate_top(), parent=plate, collision="NONE")
    build.animate(top, "Sinks", "location", 2, {0: 0, 0.15: -0.06})
    sounds = ring("Click"), ring("Door", target=door)
    for event, back in (("OCCUPIED", False), ("EMPTIED", True)):
        moves = play(door, backward=back), play(top, backward=back)
        add_rule(plate, event, *moves, *sounds, visitor="ANY")
    build.make_body(build.add("Crate", models.crate(), (2.5, -4.5, 0.3)))
    return plate


def button(build: Builder) -> Object:
    variable = new_variable("presses")
    post = build.add("Button", models.button_post())
    cap = build.add("Button Cap", models.button_cap(), (0, -0.15, 1.38), post, "NONE")
    build.animate(cap, "Sinks", "location", 1, {0: -0.15, 0.1: -0.04})
    add_rule(
        post,
        "USE",
        do("ADD", variable=variable),
        do("SAY", text=f"Presses: {{{variable}}}", seconds=2),
        play(cap),
        ring("Click"),
        do("WAIT", seconds=0.25),
        play(cap, backward=True),
    )
    return post


def collectable(build: Builder) -> Object:
    coin = _pickup(build, "Coin", models.coin())
    add_rule(coin, "ENTER", do("ADD", variable=_COUNTER), ring("Coin"), do("DESTROY"))
    add_rule(coin, "START", do("SAY", text=f"Coins: {{{_COUNTER}}}", position="TOP_RIGHT"))
    _spin(build, coin)
    return coin


def moving_platform(build: Builder) -> Object:
    track = build.add("Platform Track", None, (0, 0, 0.2))
    track.empty_display_type = "ARROWS"
    platform = build.add("Platform", models.platform(), parent=track)
    build.animate(platform, "Shuttles", "location", 1, {0: 0, 1: 0, 4: 5, 5: 5, 8: 0})
    add_rule(platform, "START", play(platform, use_loop=True))
    return platform


def kill_zone(build: Builder) -> Object:
    zone = build.add("Kill Zone", models.lava(), collision="TRIGGER")
    fade = do("FADE", color=(0.5, 0.02, 0), seconds=0.25)
    # The player stays frozen to the end, since a rule that is still running cannot start again.
    back = fade | {"backward": True}
    add_rule(zone, "ENTER", do("FREEZE"), ring("Burn"), fade, do("RESPAWN"), back, do("UNFREEZE"))
    return zone


def checkpoint(build: Builder) -> Object:
    base = build.add("Checkpoint", models.checkpoint(), collision="TRIGGER")
    flag = build.add("Flag", models.flag(), (-0.67, 0, 0.3), base, "NONE")
    build.animate(flag, "Rises", "location", 2, {0: 0.3, 0.6: 1.65})
    add_rule(base, "ENTER", do("CHECKPOINT", place=base))
    reached = do("SAY", text="Checkpoint", seconds=2)
    add_rule(base, "ENTER", play(flag), reached, ring("Checkpoint"), once=True)
    return base


def sign(build: Builder) -> Object:
    zone = build.zone("Sign Reader", build.add("Sign", models.sign()), (2.4, 2.2, 2), y=-0.9)
    add_rule(zone, "ENTER", do("SAY", text="Type your own words here.", seconds=4), ring("Notice"))
    return zone


def goal(build: Builder) -> Object:
    podium = build.add("Goal", models.podium())
    star = build.add("Goal Star", models.star(), (0, 0, 1.3), podium, "TRIGGER")
    won = do("SAY", text="You win!", position="CENTER")
    ending = won, ring("Fanfare"), do("FREEZE"), do("DESTROY")
    add_rule(star, "ENTER", do("SET", variable="won"), *ending)
    _spin(build, star)
    return star


def _portal(build: Builder, color: str, x: float) -> Object:
    portal = build.add(f"{color} Portal", surface.new_mesh(), (x, 1, models.PORTAL_HEIGHT / 2))
    settings = portal.liminal64.portal
    settings.width, settings.height = models.PORTAL_WIDTH, models.PORTAL_HEIGHT
    settings.shape = "ELLIPSE"
    rim = build.add(f"{color} Rim", models.portal_rim(color), parent=portal, collision="NONE")
    portal.hide_render = rim.hide_render = True
    return portal


def portal_gun(build: Builder) -> Object:
    # One variable holds the number of the gun that was picked up last, so only that one fires.
    taken = [use.item.value for use in variables.uses(variables.all_owners()) if use.name == _GUN]
    held = {"variable": _GUN, "value": max(taken, default=0) + 1}
    gun = _pickup(build, "Portal Gun", models.gun())
    blue, orange = _portal(build, "Blue", -1.5), _portal(build, "Orange", 1.5)
    blue.liminal64.portal.partner = orange
    hint = do("SAY", text="Z shoots the blue portal, and R the orange.", seconds=5)
    add_rule(gun, "ENTER", do("SET", **held), hint, ring("Key"), do("HIDE"), once=True)
    for name, portal in (("Z", blue), ("R", orange)):
        shot = do("SHOOT_PORTAL", target=portal), ring("Portal", use_visitor=True)
        add_rule(gun, "BUTTON", *shot, only_if=[held], button=name)
    _spin(build, gun)
    if (player := player_of(build.view_layer)) and not why_locked(player):
        player.liminal64.player.use_crosshair = True
    return gun


class Piece(NamedTuple):
    label: str
    icon: str
    description: str
    recipe: Callable[[Builder], Object]


# fmt: off
PIECES = {
    "KEY_AND_DOOR": Piece("Key and Door", "LOCKED",
        "A door that opens for a player who has found its key", key_and_door),
    "PLATE_AND_DOOR": Piece("Pressure Plate and Door", "TRIA_DOWN_BAR",
        "A door that is open while anyone stands on its plate, and a crate", plate_and_door),
    "BUTTON": Piece("Button", "RADIOBUT_ON",
        "A button that the player presses with B. It counts the presses", button),
    "COLLECTABLE": Piece("Collectable", "MESH_CIRCLE",
        "A coin. All coins add to one counter, in a corner of the screen", collectable),
    "MOVING_PLATFORM": Piece("Moving Platform", "ARROW_LEFTRIGHT",
        "A platform that carries the player to and fro", moving_platform),
    "KILL_ZONE": Piece("Kill Zone", "GHOST_ENABLED",
        "Lava that sends the player back to the start or the last checkpoint", kill_zone),
    "CHECKPOINT": Piece("Checkpoint", "BOOKMARKS",
        "A flag at which the player starts again", checkpoint),
    "SIGN": Piece("Sign", "FONT_DATA",
        "A sign whose words show when the player walks up to it", sign),
    "GOAL": Piece("Goal", "SOLO_ON", "A star that wins the game", goal),
    "PORTAL_GUN": Piece("Portal Gun", "PIVOT_CURSOR",
        "A gun to pick up. Z shoots its blue portal, and R its orange one", portal_gun),
}
# fmt: on
