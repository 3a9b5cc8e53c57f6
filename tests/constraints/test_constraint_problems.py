"""What the panel and the exporter are told about broken stacks."""

import re

import bpy
import pytest

from liminal64.addon.constraints.graph import problems, problems_of
from support.build import add, add_camera
from support.constraints import constrain


def found():
    return problems(bpy.context.scene, bpy.context.view_layer)


def names(problem):
    return re.findall(r'"(.*?)"', problem.message)


def shelve(obj, setting):
    """Move `obj` into a collection that is not exported."""
    shelf = bpy.data.collections.new("Shelf")
    bpy.context.scene.collection.children.link(shelf)
    bpy.context.scene.collection.objects.unlink(obj)
    shelf.objects.link(obj)
    layer = bpy.context.view_layer.layer_collection.children[shelf.name]
    setattr(layer if setting == "exclude" else shelf, setting, True)


@pytest.mark.parametrize(
    ("kind", "fault"), [("COPY_OBJECT", "no target"), ("COPY_CAMERA", "no camera")]
)
def test_nothing_to_follow_is_a_warning_unless_muted(scene, kind, fault):
    entry = constrain(add("Owner"), kind)
    (problem,) = found()
    assert (problem.severity, problem.object) == ("WARNING", "Owner") and fault in problem.message
    entry.mute = True
    assert not found()


@pytest.mark.parametrize("setting", ["exclude", "hide_render"])
def test_a_target_that_is_not_exported_is_named(scene, setting):
    owner, target = add("Owner"), add("Target", hide_viewport=True, hide_render=True)
    constrain(owner, "COPY_OBJECT", target)
    assert not found()
    shelve(target, setting)
    (problem,) = found()
    assert problem.severity == "WARNING" and "not exported" in problem.message
    assert names(problem) == ["Owner", "Target"]
    shelve(owner, setting)
    assert not found()


def test_each_cycle_is_one_error_that_names_its_members_in_order(scene):
    a, b, c, tail, selfish = (add(name) for name in ("A", "B", "C", "Tail", "Selfish"))
    constrain(tail, "COPY_OBJECT", a)
    constrain(a, "COPY_OBJECT", b)
    b.parent = c
    assert not found()
    closing = constrain(c, "RELATIVE_OFFSET", a)
    constrain(selfish, "COPY_OBJECT").target = selfish
    assert {each.severity for each in found()} == {"ERROR"}
    assert sorted(map(names, found())) == [["A", "B", "C", "A"], ["Selfish", "Selfish"]]
    (shown,) = problems_of(c, scene, bpy.context.view_layer)
    assert names(shown) == ["A", "B", "C", "A"]
    closing.mute = True
    assert [each.object for each in found()] == ["Selfish"]


def test_a_camera_that_depends_on_a_copy_camera_is_a_cycle(scene):
    dome = add("Dome")
    later = add_camera(name="Later")
    later.parent = dome
    add_camera()
    constrain(dome, "COPY_CAMERA")
    assert not found()
    scene.timeline_markers.new("Cut", frame=50).camera = later
    (problem,) = found()
    assert problem.severity == "ERROR" and names(problem) == ["Dome", "Later", "Dome"]


def test_a_chain_longer_than_pythons_stack_is_no_problem(scene):
    previous = add("Root")
    for _ in range(1100):
        previous = add("Link", parent=previous)
    previous.liminal64.constraints.add()
    assert not found()
