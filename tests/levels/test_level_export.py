"""A game of several levels, from Blender's side: what is exported, checked and left alone."""

from dataclasses import replace

import bpy
import numpy as np
import pytest

from liminal64.addon import levels
from liminal64.exporters import pipeline
from liminal64.exporters.levels import bundle
from liminal64.exporters.write import names
from support import examples
from support.build import activate, add, add_box, glow
from support.game import play, prepare
from support.levels import add_level, go, on, open_level
from support.physics import add_body, add_grid, key
from support.rules import count, do, when

pytestmark = pytest.mark.usefixtures("scene")


def shipped():
    return pipeline.prepare(bpy.context.scene, bpy.context.view_layer)


def _noise(seed):
    return np.dstack([np.random.default_rng(seed).random((32, 32, 3)), np.ones((32, 32))]).ravel()


def textured(seed):
    material = glow((1, 1, 1))
    image = bpy.data.images.new("Noise", 32, 32)
    image.pixels = _noise(seed)
    node = material.node_tree.nodes.new("ShaderNodeTexImage")
    node.image = image
    material.node_tree.links.new(node.outputs[0], material.node_tree.nodes["Emission"].inputs[0])
    return material


def test_a_rom_starts_in_the_first_level_and_play_in_the_active_one():
    add_level("Zoo", first=True).liminal64.title = "The Title"
    add_level("Attic").liminal64.title = "Ignored"
    assert shipped().checked().title == "The Title"
    assert play(contents=shipped().checked()).last.level == "Zoo"
    assert play().last.level == "Attic"


def test_any_level_exports_the_same_game_into_the_first_ones_folder(tmp_path):
    first, second = add_level("A", first=True), add_level("B")
    key(add_box("Lift"), "location", {1: (0, 0, 1), 9: (0, 0, 3)})
    add_body("Crate", (2, 0, 1))
    first.liminal64.directory, second.liminal64.directory = str(tmp_path / "a"), str(tmp_path / "b")
    exports = []
    for scene in (first, second):
        open_level(scene)
        assert bpy.ops.export_scene.liminal64() == {"FINISHED"}
        exports.append({p.name: p.read_bytes() for p in (tmp_path / "a/filesystem").iterdir()})
    assert exports[0] == exports[1] and {"scene.l64", "scene-1.l64"} < exports[0].keys()
    assert not (tmp_path / "b").exists()
    second.liminal64.is_level = False
    open_level(first)
    bpy.ops.export_scene.liminal64()
    assert not (tmp_path / "a/filesystem/scene-1.l64").exists()


def test_a_scene_that_is_no_level_exports_alone(scene):
    add_level("A", first=True)
    open_level(scene)
    contents = shipped().checked()
    assert (contents.files, contents.levels, contents.title) == ({}, (), "untitled")


def test_exporting_leaves_the_scene_frame_selection_and_poses_as_they_were():
    other = add_level("Other", first=True)
    lift = add_box("Lift")
    key(lift, "location", {1: (0, 0, 1), 21: (0, 0, 3)})
    other.frame_set(4)
    activate(bpy.data.objects["Other Floor"])
    here = add_level("Here")
    here.collection.objects.link(lift)
    bpy.context.view_layer.update()
    here.frame_set(21)
    lift.location.x = 5  # which is not keyed
    activate(lift)
    bpy.ops.object.mode_set(mode="EDIT")
    assert lift.matrix_world.translation[:] == (5, 0, 3)
    shipped().checked()
    assert (bpy.context.scene, here.frame_current, other.frame_current) == (here, 21, 4)
    assert (bpy.context.selected_objects, bpy.context.mode) == ([lift], "EDIT_MESH")
    assert other.view_layers[0].objects.active.name == "Other Floor"
    assert lift.matrix_world.translation[:] == (5, 0, 3)


def test_meshes_and_textures_that_levels_share_are_stored_once():
    add_level("A", first=True)
    statue = add_grid("Statue", 4, 40, location=(0, 5, 1))
    chance = np.random.default_rng(2)
    for vertex in statue.data.vertices:
        vertex.co.z = chance.random()
    statue.data.materials.append(textured(1))
    alone = bundle.stored_size(shipped().checked())
    for name in "BCD":
        add_level(name)
        add_box(f"A box of {name}", (1, 2, ord(name) / 50), glow((1, 0, 0)), location=(4, 0, 1))
        add(f"Statue of {name}", statue.data, location=(0, 6, 1), rotation_euler=(0, 0, ord(name)))
    game = shipped()
    assert alone > 80_000 and bundle.stored_size(game.checked()) < 1.25 * alone
    assert game.budget.rom_bytes > bundle.stored_size(game.checked())
    in_game = play(on="desktop", pictures=[0]).frames[0].picture
    bpy.context.scene.liminal64.is_level = False
    assert (
        play(on="desktop", pictures=[0]).frames[0].picture == in_game
    ).all() and in_game.std() > 10


def test_the_level_that_does_not_fit_is_named():
    add_level("Hoard").liminal64.spare_objects = 4096
    add_grid("Carpet", 9, 150)
    add_level("Hut", first=True)
    export = shipped()
    [error] = [problem for problem in export.problems if problem.severity == "ERROR"]
    assert error.message.startswith('Level "Hoard": The scene needs') and error.scene == "Hoard"
    assert export.budgets["Hut"].ram_bytes < 2**22 < export.budgets["Hoard"].ram_bytes


def test_a_rom_past_64_mb_is_refused():
    add_level("Opera", first=True)
    part = pipeline._prepare_alone(bpy.context.scene, bpy.context.view_layer).part
    long = replace(part, contents=replace(part.contents, files={"song": bytes(2**26)}))
    size = bundle.stored_size(bundle.join([long], 0))
    [problem] = bundle.problems([long], size)
    assert "a cartridge holds 64" in problem.message and '"Opera" (64.0 MB)' in problem.message


def test_variables_whose_names_a_save_could_not_tell_apart_are_refused():
    seen = {}
    pairs = ((seen.setdefault(names.short_hash(f"v{n}"), f"v{n}"), f"v{n}") for n in range(999_999))
    twins = next(pair for pair in pairs if pair[0] != pair[1])
    add_level("A", first=True)
    on("A", *map(count, twins))
    assert play(1, script="1 a").last.variables == dict.fromkeys(twins, 1)
    on("B", do("SAVE"))
    assert f'"{min(twins)}" and "{max(twins)}" apart' in prepare().messages("ERROR")[0]


def test_check_knows_the_variables_of_other_levels():
    add_level("A", first=True)
    on("A", count("coins"))
    add_level("B")
    when(None, "START", do("RESPAWN"), conditions=[("coins", "EQUAL", 1), ("has_save", "EQUAL", 1)])
    assert prepare().messages("WARNING") == []
    when(None, "START", do("RESPAWN"), conditions=[("coin", "EQUAL", 1)])
    [warning] = prepare().messages("WARNING")
    assert warning.startswith('Level "B": Rule 2') and 'Did you mean "coins"?' in warning


@pytest.mark.parametrize(
    ("edit", "words"),
    [
        (lambda there, gate: bpy.data.scenes.remove(there), 'its level "B" was deleted'),
        (lambda there, gate: setattr(there.liminal64, "is_level", False), '"B" is not a level'),
        (lambda there, gate: bpy.data.objects.remove(gate), 'its place "Gate" was deleted'),
        (lambda there, gate: there.collection.objects.unlink(gate), 'its place "Gate" was deleted'),
        (lambda there, gate: bpy.data.objects.remove(there.objects["B Player"]), "has no player"),
    ],
)
def test_check_finds_a_way_that_leads_nowhere(edit, words):
    there, gate = add_level("B"), add("Gate")
    add_level("A", first=True)
    on("A", go(there, gate))
    assert prepare().messages("ERROR") == []
    edit(there, gate)
    [error] = prepare().messages("ERROR")
    assert error.startswith('Level "A": Rule 1') and words in error


def test_a_click_on_a_problem_opens_its_level():
    there = add_level("B")
    when(add("Sign"), "START", go(None))
    add_level("A", first=True)
    [error] = [problem for problem in prepare().problems if problem.severity == "ERROR"]
    bpy.ops.liminal64.problem_select(name=error.object, scene=error.scene)
    assert (bpy.context.scene, bpy.context.object.name) == (there, "Sign")


def test_one_level_is_first_and_a_copy_of_it_does_not_take_over():
    a, b = add_level("A", first=True), add_level("B")
    a.liminal64.title = "Kept"
    bpy.ops.liminal64.level_set_first(name="B")
    assert (levels.all_levels(), a.liminal64.is_first_level, b.liminal64.title) == (
        [b, a],
        False,
        "Kept",
    )
    copy = b.copy()
    assert levels.all_levels() == [b, a, copy]


def test_added_levels_and_a_title_screen_play_as_they_are(scene):
    scene.liminal64.title = "My {Game}"
    add("Player").liminal64.player.enabled = True
    add_box("Floor", (9, 9, 1), location=(0, 0, -0.5))
    bpy.ops.liminal64.level_add()
    room = bpy.context.scene
    when(room, "START", do("SAVE"))
    on("Z", go(room), scene=scene)
    bpy.ops.liminal64.level_add(type="TITLE")
    assert [each.name for each in levels.all_levels()] == ["Title", "Level", "Scene"]
    assert shipped().messages("WARNING") == []
    first = play(90, script="1 wait\n1 a\n29 wait\n1 z", states=[1, 30], save=b"")
    assert first.states[0].text == ["My {Game}", "New Game"]
    assert [state.level for state in first.states] == ["Title", "Scene", "Level"]
    assert first.last.objects["Player.001"].matrix.translation.z == pytest.approx(0, abs=0.02)
    second = play(40, script="1 d-down\n1 a", states=[0], save=first.save)
    assert second.states[0].text == ["My {Game}", "New Game", "Continue"]
    assert second.last.level == "Level"


@pytest.fixture
def reads(monkeypatch):
    """The names of the scenes that are read."""
    seen, read = [], pipeline.read_scene
    monkeypatch.setattr(
        pipeline, "read_scene", lambda s, *rest: seen.append(s.name) or read(s, *rest)
    )
    return seen


def again():
    context = bpy.context
    return pipeline.prepare(context.scene, context.view_layer, to_play=True, reuse=True).checked()


def test_run_reads_only_the_level_that_was_changed(reads):
    a, b = add_level("A", first=True), add_level("B")
    key(add_box("Lift", material=textured(1)), "location", {1: (0, 0, 1), 9: (0, 0, 3)})
    bpy.data.images["Noise"].pack()
    add("Lamp", bpy.data.lights.new("Lamp", "POINT"))
    add_body("Crate", (2, 0, 1))
    b.world = bpy.data.worlds.new("Sky")
    gate = add("Gate")
    on("A", go(a))
    add_level("C")
    on("A", go(b, gate))
    again()
    for edit in (
        lambda: add_box("New"),
        lambda: on("B", count("fresh")),
        lambda: bpy.context.scene.frame_set(5),
    ):
        edit()
        bpy.context.view_layer.update()
        reads.clear()
        contents = again()
        assert reads == ["C"] and contents == prepare().checked()


EDITS = {
    "a move": lambda b: setattr(b.objects["Box"], "location", (1, 2, 3)),
    "a vertex": lambda b: setattr(b.objects["Box"].data.vertices[0].co, "x", 9),
    "a material": lambda b: setattr(bpy.data.materials["Glow"], "use_backface_culling", True),
    "a new object": lambda b: b.collection.objects.link(bpy.data.objects.new("New", None)),
    "a deleted object": lambda b: bpy.data.objects.remove(b.objects["Box"]),
    "a hidden object": lambda b: setattr(b.objects["Box"], "hide_render", True),
    "a node": lambda b: setattr(
        bpy.data.materials["Glow"].node_tree.nodes["Emission"].inputs[1], "default_value", 0.3
    ),
    "a modifier": lambda b: b.objects["Box"].modifiers.new("Bevel", "BEVEL"),
    "a tag": lambda b: setattr(b.objects["Box"].liminal64, "tags", "loose"),
    "a property": lambda b: b.objects["Box"].id_properties_ensure().update({"worth": 3}),
    "a new name": lambda b: setattr(b.objects["Box"], "name", "Chest"),
    "a setting": lambda b: setattr(b.liminal64, "use_fog", True),
    "the frame range": lambda b: setattr(b, "frame_end", 9),
    "the scene's rule": lambda b: on("A", count("x"), scene=b),
    "an object's rule": lambda b: setattr(
        b.objects["Box"].liminal64.rules[0].actions[0], "text", "Hi"
    ),
    "a removed rule": lambda b: b.objects["Box"].liminal64.rules.remove(0),
    "a variable that it shows": lambda b: on("A", count("coins")),
    "the title": lambda b: setattr(bpy.context.scene.liminal64, "title", "Other"),
    "the name of a level": lambda b: setattr(bpy.context.scene, "name", "Renamed"),
    "a painted image": lambda b: setattr(bpy.data.images["Noise"], "pixels", _noise(5)),
}


@pytest.mark.parametrize("edit", EDITS)
def test_run_never_plays_a_stale_level(edit, reads):
    a, b = add_level("A", first=True), add_level("B")
    when(add_box("Box", material=textured(1)), "START", do("SAY", text="{coins}"), go(a))
    bpy.data.images["Noise"].pack()
    open_level(a)
    before = again()
    assert again() == before and reads.count("B") == 1
    EDITS[edit](b)
    assert before != again() == prepare().checked()


def test_rigs_and_portals_do_not_make_run_read_a_level_again(reads):
    examples.build("showcase")
    open_level(bpy.data.scenes["Ending"])
    again()
    add_box("New")
    reads.clear()
    again()
    assert reads == ["Ending"]
    bpy.data.objects["Front Door"].liminal64.portal.width = 1.5
    again()
    assert reads == ["Ending", "1 House", "Ending"]


def test_a_level_with_no_objects_can_lead_to_a_place_in_another():
    hall = add_level("Hall")
    mat = add_box("Mat", (1, 1, 0.1), glow((1, 0, 0)), location=(5, 0, 0.05))
    title = open_level(bpy.data.scenes.new("Title"))
    title.liminal64.is_level = title.liminal64.is_first_level = True
    on("A", go(hall, mat))
    last = play(90, script="1 a").states[-1]
    assert last.level == "Hall"
    assert last.objects["Hall Player"].matrix.translation.x == pytest.approx(5, abs=0.01)
