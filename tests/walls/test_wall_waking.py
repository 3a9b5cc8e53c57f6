"""Which sleeping bodies the walls wake."""

import bpy
import pytest

from liminal64.addon.walls import objects, query
from support.build import activate, add_camera
from support.walls import add_body, depth_in_shot, key, play

RULES = [
    ({}, {"crate", "ball", "ghost", "bare"}),
    ({"wake": False}, set()),
    ({"wake_include": "^prop"}, {"crate", "ghost"}),
    ({"wake_exclude": "fix"}, {"crate", "ball", "bare"}),
    ({"wake_include": "prop|toy", "wake_exclude": "^fixed$"}, {"crate", "ball"}),
]
TAGS = {"crate": "props", "ball": "round, toy", "ghost": "prop, fixed", "bare": ""}


@pytest.fixture
def camera(scene):
    """A camera that looks at four bodies asleep in mid-air, too far apart to wake each other."""
    scene.gravity = (0, 9.8, 0)
    camera = add_camera((0, -10, 1), clip_end=20)
    bpy.ops.liminal64.walls_add()
    for level, (name, tags) in enumerate(TAGS.items()):
        add_body(name, (0, 0, level - 1.5), tags=tags, asleep=True)
    return camera


def pan(camera):
    key(camera, "location", f1=(0, -10, 1), f30=(9, -10, 1))


def woken():
    """The bodies that have left their places."""
    bodies = (bpy.data.objects[name] for name in TAGS)
    return {b.name for b in bodies if (b.matrix_world.translation - b.location).length > 1e-4}


def configure(scene, rules):
    for name, value in rules.items():
        setattr(scene.liminal64.walls, name, value)


@pytest.mark.parametrize(("rules", "expected"), RULES)
def test_the_rule_itself(scene, rules, expected):
    configure(scene, rules)
    tags = {name: filter(None, text.split(", ")) for name, text in TAGS.items()}
    assert {name for name in TAGS if query.wakes(scene.liminal64.walls, tags[name])} == expected


@pytest.mark.quick
@pytest.mark.parametrize(("rules", "expected"), RULES)
def test_an_animated_camera_takes_along_those_that_it_wakes(scene, camera, rules, expected):
    configure(scene, rules)
    pan(camera)
    list(play(30))
    assert woken() == expected
    assert {name for name in TAGS if depth_in_shot(bpy.data.objects[name], camera) > 0} == expected
    assert not scene.rigidbody_world.point_cache.is_outdated
    assert all(bpy.data.objects[name].rigid_body.use_start_deactivated for name in TAGS)


@pytest.mark.parametrize(("rules", "expected"), RULES)
def test_bodies_sleep_until_a_still_camera_is_moved(scene, camera, rules, expected):
    configure(scene, rules)
    list(play(10))
    assert woken() == set()
    camera.location.x += 0.1
    bpy.context.view_layer.update()
    list(play(20, first=11))
    assert woken() == expected
    list(play(10))
    assert woken() == set()


def test_an_animated_camera_wakes_bodies_even_while_it_holds_still(scene, camera):
    key(camera, "location", f20=(0, -10, 1), f30=(9, -10, 1))
    list(play(5))
    assert woken() == set(TAGS)


def test_a_body_that_starts_awake_is_held_whatever_the_rules(scene, camera):
    scene.liminal64.walls.wake = False
    body = add_body("Awake", (0, 3, 0))
    pan(camera)
    list(play(30))
    assert depth_in_shot(body, camera) > 0


def test_new_tags_on_the_active_body_count_without_a_rewind(scene, camera):
    scene.liminal64.walls.wake_exclude = "fixed"
    pan(camera)
    crate = bpy.data.objects["crate"]
    activate(crate)
    scene.frame_set(1)
    crate.liminal64.tags = "fixed"
    crate.update_tag()  # as typing in the field does
    bpy.context.view_layer.update()
    list(play(10, first=2))
    assert woken() == {"ball", "bare"}


def layers():
    bodies = (obj for obj in bpy.data.objects if obj.name in TAGS)
    return {body.name: set(objects.layers_of(body)) for body in bodies}


def test_a_lent_collision_collection_joins_no_new_pair_and_is_taken_back(scene, camera):
    objects.set_layers(bpy.data.objects["ghost"], {0, 1})
    objects.set_layers(bpy.data.objects["ball"], {1})
    objects.set_layers(bpy.data.objects["bare"], {19})
    before = layers()
    scene.liminal64.walls.wake_exclude = "fixed"
    pan(camera)
    list(play(10))
    assert woken() == {"crate", "ball", "bare"}
    assert layers() == {"crate": {0, 18}, "ball": {1, 17}, "ghost": {0, 1}, "bare": {19}}
    scene.frame_set(1)
    activate(bpy.data.objects["crate"])
    bpy.ops.object.mode_set(mode="EDIT")
    bpy.ops.liminal64.walls_remove()
    assert (bpy.context.object.name, bpy.context.mode) == ("crate", "EDIT_MESH")
    assert layers() == before and len(bpy.data.objects) == 5


def test_a_body_that_is_added_on_the_first_frame_is_held(scene, camera):
    scene.liminal64.walls.wake = False
    pan(camera)
    scene.frame_set(1)
    body = add_body("Late", (0, 3, 0))
    bpy.context.view_layer.update()
    list(play(30, first=2))
    assert depth_in_shot(body, camera) > 0


@pytest.mark.quick
def test_the_joints_of_an_older_file_are_removed(scene, camera):
    world = scene.rigidbody_world
    world.constraints = bpy.data.collections.new("RigidBodyConstraints")
    joint = objects.new("exemption", world.constraints).rigid_body_constraint
    joint.object1, joint.object2 = objects.find(scene)["left"], bpy.data.objects["crate"]
    pan(camera)
    list(play(10))
    assert woken() == set(TAGS) and not world.constraints.objects


@pytest.mark.quick
@pytest.mark.parametrize("edit", ["rule", "wall", "body", "walls"])
def test_the_simulation_runs_again_after_a_sleeper_was_spared(scene, camera, edit):
    add_body("Extra", (0, 3, 0), asleep=True)
    scene.liminal64.walls.wake = False
    pan(camera)
    list(play(10))
    assert woken() == set()
    scene.frame_set(1)
    if edit == "rule":
        scene.liminal64.walls.wake = True
    elif edit in {"wall", "body"}:
        doomed = bpy.data.objects["camera-frustum.left" if edit == "wall" else "Extra"]
        gone = doomed.session_uid
        with bpy.context.temp_override(selected_objects=[doomed]):
            bpy.ops.object.delete()
        assert gone not in {obj.session_uid for obj in scene.objects}
    else:
        bpy.ops.liminal64.walls_remove()
    bpy.context.view_layer.update()
    list(play(10))
    assert woken() == (set(TAGS) if edit == "rule" else set())


def test_sleepers_are_spared_again_in_each_run(scene, camera):
    scene.liminal64.walls.wake = False
    for _ in range(3):
        list(play(5))
        camera.location.x += 0.1
        bpy.context.view_layer.update()
        list(play(10, first=6))
        assert woken() == set()
