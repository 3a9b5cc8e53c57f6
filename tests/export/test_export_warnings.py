"""Check warns of what would follow the player only in Blender, and of an exit that is buried."""

import bpy
import pytest
from export_support import collection, switch

from support.build import add, add_box, add_camera
from support.constraints import constrain
from support.game import prepare
from support.physics import FLOOR, add_body, add_floor, add_pair, add_player, key


@pytest.fixture(autouse=True)
def short(scene):
    scene.frame_end = 4


def warnings():
    return [(p.object, p.message) for p in prepare().problems if p.severity == "WARNING"]


def follow(owner, kind, target):
    constraint = owner.constraints.new(kind)
    constraint.target = target
    return constraint


@pytest.mark.parametrize("add_leader", [add_player, lambda: add_body("Crate", (0, 0, 1))])
@pytest.mark.parametrize(
    ("kind", "offer"),
    [
        ("COPY_LOCATION", "Copy Object"),
        ("COPY_TRANSFORMS", "Copy Object"),
        ("TRACK_TO", "Look At"),
        ("DAMPED_TRACK", "Look At"),
        ("CHILD_OF", "Relative Offset"),
        ("LIMIT_DISTANCE", "Relative Offset"),
    ],
)
def test_blenders_constraint_is_offered_ours(add_leader, kind, offer):
    leader = add_leader()
    constraint = follow(add("Turret", location=(3, 0, 0)), kind, leader)
    ((name, message),) = warnings()
    assert name == "Turret" and f'follow "{leader.name}"' in message and offer in message
    constraint.mute = True
    assert warnings() == []


@pytest.mark.parametrize("way", ["parent", "ours", "excluded"])
def test_so_is_one_whose_target_follows_the_player(scene, way):
    player, head = add_player(), add("Head", location=(0, 0, 2))
    if way == "ours":
        constrain(head, "RELATIVE_OFFSET", player)
    else:
        head.parent = player
    if way == "excluded":
        collection("Helpers", head, parent=scene.collection).hide_render = True
    follow(add("Turret", location=(3, 0, 0)), "TRACK_TO", head)
    ((name, message),) = warnings()
    assert name == "Turret" and 'follow "Player"' in message
    assert f'"{"Player" if way == "excluded" else "Head"}" as its target' in message


@pytest.mark.parametrize(
    ("kind", "path", "follows"),
    [
        ("TRANSFORMS", "", True),
        ("SINGLE_PROP", "location.x", True),
        ("SINGLE_PROP", "color[0]", False),
    ],
)
def test_so_is_a_driver_that_reads_its_place(kind, path, follows):
    driver = add("Marker").driver_add("location", 0).driver
    variable = driver.variables.new()
    variable.type, driver.type = kind, "SUM"
    variable.targets[0].id, variable.targets[0].data_path = add_player(), path
    assert ["a driver of location" in message for _, message in warnings()] == [True] * follows


def test_so_is_the_child_of_a_helper_that_is_left_out(scene):
    helper = add("Helper", parent=add_player())
    collection("Helpers", helper, parent=scene.collection).hide_render = True
    add("Hat", parent=helper)
    ((name, message),) = warnings()
    assert name == "Hat" and '"Helper", which is not exported' in message


def test_tracking_the_camera_is_frozen_only_if_a_player_takes_the_picture():
    follow(add("Tree"), "LOCKED_TRACK", add_camera())
    add_body("Crate", (5, 0, 1))
    assert warnings() == []
    add_player()
    ((_, message),) = warnings()
    assert "Look At constraint instead, from Object > Add in the N64 tab, with no target" in message


def test_what_is_live_or_follows_only_keyframes_is_not_warned_of():
    player, lift = add_player(), add("Lift")
    key(lift, "location", {1: (0, 0, 0), 4: (0, 0, 1)})
    follow(add("Rider"), "COPY_LOCATION", lift)
    constrain(add("Shadow"), "COPY_OBJECT", player)
    follow(add("Torch", parent=player), "TRACK_TO", add("Aim", parent=player, location=(0, 5, 1)))
    assert warnings() == []


def test_a_body_that_blender_would_freeze_is_warned_of():
    switch(add_body("Thrown", (3, 0, 1)), "kinematic", {1: False, 3: True})
    switch(add_body("Dropped", (6, 0, 1)), "enabled", {1: False, 3: True})
    switch(add_body("Frozen", (0, 0, 1)), "enabled", {1: True, 3: False})
    assert [name for name, _ in warnings()] == ["Frozen"]


def doors(leave, entry_height=1, **settings):
    add_floor(100)
    return add_pair(
        ((0, 0, entry_height), (0, 0, 0)), leave, "Door ", width=2, height=2, **settings
    )


@pytest.mark.quick
@pytest.mark.parametrize("shape", ["RECTANGLE", "ELLIPSE"])
@pytest.mark.parametrize(
    ("height", "scale", "warns"),
    [(1, 1, False), (0.98, 1, False), (0.7, 1, True), (-0.3, 1, True), (0.07, 0.1, True)],
)
def test_an_exit_under_the_floor(shape, height, scale, warns):
    doors(((20, 0, height), (0, 0, 70), scale), shape=shape)
    found = warnings()
    assert [name for name, _ in found] == ["Door B"] * warns
    assert all('inside "Floor", so what goes into "Door A"' in message for _, message in found)


@pytest.mark.parametrize("mirror", [1, -1])
@pytest.mark.parametrize(
    ("size", "place", "warns"),
    [
        ((6, 1, 4), (20, 0.5, 2), False),  # it lies on the wall
        ((6, 1, 4), (20, 0.485, 2), False),  # sunk as far as is allowed
        ((6, 1, 4), (20, 0.4, 2), True),
        ((1, 6, 4), (21.2, 0, 2), True),  # a side wall passes through it
        ((1, 6, 4), (21.5, 0, 2), False),
        ((3, 0.1, 3), (20, -0.2, 1.5), False),  # a shut door in front of it
    ],
)
def test_an_exit_in_a_wall(size, place, warns, mirror):
    doors(((20, 0, 1), (0, 0, 0)))
    add_box("Wall", size, location=place, scale=(mirror, 1, 1))
    assert ['inside "Wall"' in message for _, message in warnings()] == [True] * warns


def test_what_buries_both_ends_alike_or_is_not_solid_is_no_fault():
    doors(((20, 0, 0.5), (0, 0, 0)), entry_height=0.5, shape="ELLIPSE")
    add_pair(((0, 9, 0), FLOOR), ((20, 9, 0), FLOOR), "Well ")
    add_box("Left", (1, 4, 4), location=(-1, 0, 2))
    add_box("Right", (1, 4, 4), location=(21, 0, 2))
    add_box("Mist", location=(20, 0, 1)).liminal64.physics.collision = "NONE"
    add_body("Crate", (19.5, 0, 0.5))
    assert warnings() == []
    bpy.data.objects["Right"].location.x = 19
    assert [name for name, _ in warnings()] == ["Door B", "Door A"]
