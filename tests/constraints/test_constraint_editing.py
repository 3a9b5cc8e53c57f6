"""Stacks under the operators, and under everything else that one does to objects and files."""

import bpy
import pytest
from mathutils import Matrix

from liminal64.addon.constraints import stack
from liminal64.addon.constraints.entries import target_of
from liminal64.addon.constraints.graph import problems
from support.build import activate, add, add_camera
from support.constraints import assert_close, constrain, position, world
from support.install import MODULE

ops = bpy.ops.liminal64


@pytest.fixture
def pair(scene):
    """A hand that keeps one metre above an arm, which has since moved from the origin."""
    arm, hand = add("Arm"), add("Hand", location=(0, 0, 1))
    constrain(hand, "RELATIVE_OFFSET", arm)
    arm.location.x = 5
    assert_close(position(hand), (5, 0, 1))
    return arm, hand


def messages():
    return [each.message for each in problems(bpy.context.scene, bpy.context.view_layer)]


def assert_follows(hand="Hand", arm="Arm"):
    hand, arm = bpy.data.objects[hand], bpy.data.objects[arm]
    arm.location.y += 3
    assert_close(position(hand) - position(arm), (0, 0, 1))


def test_add_works_on_the_selection_but_leaves_out_the_target(scene):
    target, bystander = add("Target"), add("Bystander")
    owners = [add("Owner", location=(number, 0, 0)) for number in range(3)]
    activate(target, *owners)
    ops.constraint_add(type="RELATIVE_OFFSET", target="Target")
    target.location.z = 2
    assert_close([position(owner) for owner in owners], [(0, 0, 2), (1, 0, 2), (2, 0, 2)])
    assert not target.liminal64.constraints and not bystander.liminal64.constraints


@pytest.mark.parametrize(("target", "error"), [("Nobody", "No object is named"), ("A", "itself")])
def test_add_refuses_a_bad_target_and_changes_nothing(scene, target, error):
    activate(owner := add("A"))
    with pytest.raises(RuntimeError, match=error):
        ops.constraint_add(target=target)
    assert not owner.liminal64.constraints


def test_operators_say_why_they_cannot_run(scene):
    with pytest.raises(RuntimeError, match="Select an object"):
        ops.constraint_add()
    activate(owner := add("Owner"))
    with pytest.raises(RuntimeError, match="Choose a constraint"):
        ops.constraint_remove()
    constrain(owner, "RELATIVE_OFFSET")
    with pytest.raises(RuntimeError, match="Choose a target"):
        ops.constraint_capture()


def test_order_muting_and_removal(scene):
    owner = add("Owner", location=(0, 0, 9))
    constrain(owner, "COPY_OBJECT", add("A", location=(1, 0, 0)))
    constrain(owner, "COPY_OBJECT", add("B", location=(2, 0, 0)))
    assert position(owner).x == 2
    assert ops.constraint_move(direction="DOWN") == {"CANCELLED"}
    ops.constraint_move(direction="UP")
    assert position(owner).x == 1
    owner.liminal64.constraints[1].mute = True
    assert position(owner).x == 2
    ops.constraint_remove()
    ops.constraint_remove()
    assert world(owner) == Matrix.Translation((0, 0, 9))
    assert not owner.constraints


def test_the_stack_comes_after_the_users_constraints_and_leaves_them_alone(pair):
    _, hand = pair
    theirs = hand.constraints.new("COPY_TRANSFORMS")
    theirs.target = add("Other", location=(9, 9, 9), scale=(2, 2, 2))
    assert_close(world(hand), Matrix.LocRotScale((5, 0, 1), None, (2, 2, 2)))
    ops.constraint_remove()
    assert_close(position(hand), (9, 9, 9))
    assert hand.constraints[:] == [theirs]


@pytest.mark.parametrize(
    "meddle",
    [
        lambda hand: bpy.ops.object.constraints_clear(),
        lambda hand: setattr(hand.constraints[0], "influence", 0.5),
        lambda hand: setattr(hand.constraints[0], "mute", True),
        lambda hand: setattr(hand.constraints[0], "max_z", -4),
    ],
)
def test_edits_to_blenders_own_constraints_are_put_right(pair, meddle):
    meddle(pair[1])
    assert_close(position(pair[1]), (5, 0, 1))


def test_offsets_have_no_narrow_limit(pair):
    pair[1].liminal64.constraints[0].offset_position = (0, 20000, 0)
    assert_close(position(pair[1]), (5, 20000, 0))


def test_no_target_means_the_parent_whoever_that_is(scene):
    first, second = add("First", location=(1, 0, 0)), add("Second", location=(2, 0, 0))
    owner = add("Owner", location=(0, 0, 1), parent=first)
    entry = constrain(owner, "COPY_OBJECT")
    assert_close(position(owner), (1, 0, 0))
    owner.parent = second
    assert target_of(owner, entry) == second
    assert_close(position(owner), (2, 0, 0))
    owner.parent = first
    scene.frame_set(2)
    assert_close(owner.matrix_world.translation, (1, 0, 0))
    owner.parent = None
    assert_close(position(owner), (0, 0, 1))


def test_an_offset_stays_in_place_when_it_gets_a_parent_or_another(scene):
    owner = add("Owner", location=(0, 0, 1))
    entry = constrain(owner, "RELATIVE_OFFSET")
    for parent in (add("First", location=(1, 0, 0)), add("Second", location=(0, 7, 0))):
        before = position(owner)
        activate(parent, owner)
        bpy.ops.object.parent_set(keep_transform=True)
        assert_close(position(owner), before)
        parent.location.z += 1
        assert position(owner).z == pytest.approx(before.z + 1)
    entry.use_position = False
    entry.use_rotation = True
    entry.offset_position = (1, 2, 3)
    parent.name = "Renamed"
    world(owner)
    assert entry.offset_position[:] == (1, 2, 3)


def delete_in_viewport(obj):
    activate(obj)
    bpy.ops.object.delete()


@pytest.mark.quick
@pytest.mark.parametrize("delete", [delete_in_viewport, lambda obj: bpy.data.objects.remove(obj)])
def test_a_deleted_target_is_skipped_and_named_and_not_the_parent_or_a_namesake(pair, delete):
    arm, hand = pair
    hand.parent = add("Parent", location=(0, 2, 0))
    world(hand)
    arm.name = "Forearm"
    world(hand)
    delete(arm)
    assert_close(position(hand), (0, 2, 1))
    add("Forearm", location=(8, 8, 8))
    assert_close(position(hand), (0, 2, 1))
    entry = hand.liminal64.constraints[0]
    assert target_of(hand, entry) is None
    (message,) = messages()
    assert '"Hand"' in message and '"Forearm" was deleted' in message
    entry.target = None
    assert target_of(hand, entry) == hand.parent
    assert not messages()


def test_a_deletion_is_noticed_when_a_script_only_sets_frames(pair, scene):
    arm, hand = pair
    hand.location = (3, 3, 3)
    world(hand)
    bpy.data.objects.remove(arm)
    scene.frame_set(2)
    assert_close(hand.matrix_world.translation, (3, 3, 3))


def test_deleting_an_owner_leaves_no_stale_reference(pair, scene):
    bpy.data.objects.remove(pair[1])
    assert stack.outdated() == []


def test_a_duplicate_follows_the_same_target_or_its_duplicate(pair):
    arm, hand = pair
    bpy.ops.object.duplicate()
    assert_follows("Hand.001", "Arm")
    activate(hand, arm)
    bpy.ops.object.duplicate()
    assert_follows("Hand.002", "Arm.001")
    assert bpy.data.objects["Hand.002"].liminal64.constraints[0].target_name == "Arm.001"
    assert_follows("Hand", "Arm")


@pytest.mark.quick
def test_undo_and_redo(pair):
    bpy.ops.ed.undo_push()
    ops.constraint_remove()
    bpy.ops.ed.undo_push()
    bpy.ops.ed.undo()
    assert_close(position(bpy.data.objects["Hand"]), (5, 0, 1))
    bpy.ops.ed.redo()
    assert_close(position(bpy.data.objects["Hand"]), (0, 0, 1))
    bpy.ops.ed.undo()
    delete_in_viewport(bpy.data.objects["Arm"])
    bpy.ops.ed.undo_push()
    assert_close(position(bpy.data.objects["Hand"]), (0, 0, 1))
    bpy.ops.ed.undo()
    assert_follows()
    assert not messages()
    bpy.ops.ed.redo()
    assert_close(position(bpy.data.objects["Hand"]), (0, 0, 1))


@pytest.fixture
def saved(pair, tmp_path):
    add_camera((0, -7, 0))
    constrain(add("Dome"), "COPY_CAMERA")
    bpy.ops.wm.save_as_mainfile(filepath=str(tmp_path / "saved.blend"), copy=True)
    return str(tmp_path / "saved.blend")


def test_reloading(saved):
    bpy.ops.wm.open_mainfile(filepath=saved)
    assert_follows()
    bpy.data.objects["Hand"].liminal64.constraints[0].mute = True
    assert_close(position(bpy.data.objects["Hand"]), (0, 0, 1))


def bring_in(path, link):
    """Start a file with a camera and an arm of its own, and load the saved objects into it."""
    bpy.ops.wm.read_homefile(use_empty=True, use_factory_startup=True)
    add("Arm", location=(-9, 0, 0))
    world(add_camera((1, 2, 3)))
    with bpy.data.libraries.load(path, link=link) as (_, loaded):
        loaded.objects = ["Hand", "Arm", "Dome"]
    for obj in loaded.objects:
        bpy.context.scene.collection.objects.link(obj)
    return loaded.objects


def test_appended_objects_follow_their_own_target_and_this_scenes_camera(saved):
    hand, arm, dome = bring_in(saved, link=False)
    assert_follows(hand.name, arm.name)
    assert_close(position(dome), (1, 2, 3))
    assert not messages()


def test_linked_objects_play_as_saved_and_are_read_only(saved):
    hand, _, dome = bring_in(saved, link=True)
    assert_close(position(hand), (5, 0, 1))
    activate(hand)
    with pytest.raises(RuntimeError, match="comes from a library"):
        ops.constraint_remove()
    (message,) = messages()
    assert '"Dome"' in message and "only in the game" in message
    local = dome.make_local()
    assert_close(position(local), (1, 2, 3))
    assert not messages()


def test_an_overridden_object_follows_this_scenes_camera(saved):
    _, _, dome = bring_in(saved, link=True)
    assert_close(position(dome.override_create(remap_local_usages=True)), (1, 2, 3))


def test_disabling_and_enabling_the_add_on(pair):
    bpy.ops.preferences.addon_disable(module=MODULE)
    try:
        assert_follows()
    finally:
        bpy.ops.preferences.addon_enable(module=MODULE)
    delete_in_viewport(pair[0])
    assert_close(position(pair[1]), (0, 0, 1))
