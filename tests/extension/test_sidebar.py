"""Which panels each page has, and the operators behind its Add menu."""

from pathlib import Path

import blf
import bpy
import pytest

from liminal64.addon.parts import PARTS
from liminal64.addon.rules import sentences
from liminal64.operators.pages import PAGES
from liminal64.operators.status import status
from liminal64.operators.wrapping import wrap
from support.build import activate, add_box, add_camera
from support.game import prepare
from support.levels import add_level
from support.physics import add_player
from support.window import LAPTOP, run_in_window


def panels():
    found = (getattr(bpy.types, name) for name in dir(bpy.types) if "LIMINAL64_PT_" in name)
    return [panel for panel in found if not getattr(panel, "bl_parent_id", "")]


def shown(page):
    bpy.context.window_manager.liminal64_page = page
    return {panel.bl_label for panel in panels() if panel.poll(bpy.context)}


@pytest.mark.quick
def test_only_walk_and_run_are_on_more_than_one_page(scene):
    activate(add_box("Crate"))
    everywhere = {panel.bl_label for panel in panels() if not panel.page}
    assert everywhere == {"Play", "That Did Not Work"}
    pages = [shown(page) - {"Play"} for page, *_ in PAGES]
    assert all(pages) and sum(map(len, pages)) == len(set().union(*pages))


@pytest.mark.parametrize("part", PARTS)
def test_an_object_shows_only_the_parts_that_it_has(scene, part):
    activate(add_box("Crate"))
    mesh, plain = bpy.context.object.data, shown("OBJECT")
    labels = {each.label for each in PARTS.values()}
    assert not plain & {*labels, "Constraints", "Rules", "Baked Lighting"}
    bpy.ops.liminal64.part_add(type=part)
    assert shown("OBJECT") & labels == {PARTS[part].label}
    with pytest.raises(RuntimeError, match=f'"Crate" is a {PARTS[part].label.lower()} already'):
        bpy.ops.liminal64.part_add(type=next(other for other in PARTS if other != part))
    bpy.ops.liminal64.part_remove(type=part)
    assert shown("OBJECT") == plain and bpy.context.object.data == mesh


def test_a_camera_is_refused_a_part_with_the_reason(scene):
    activate(add_camera())
    with pytest.raises(RuntimeError, match='"Camera" cannot be a trigger'):
        bpy.ops.liminal64.part_add(type="TRIGGER")


@pytest.mark.parametrize("part", [None, "TRIGGER", "BODY", "PORTAL"])
def test_a_new_rule_has_an_event_that_can_happen_to_its_object(scene, part):
    add_player((0, -5, 0))
    activate(add_box("Crate"))
    if part:
        bpy.ops.liminal64.part_add(type=part)
    bpy.ops.liminal64.object_rule_add()
    bpy.ops.liminal64.rule_action_add(type="SAY")
    assert bpy.context.window_manager.liminal64_page == "RULES"
    assert "the player" in sentences.of_rule(bpy.context.object.liminal64.rules[0])
    assert [each for each in prepare().messages("WARNING") if "no partner" not in each] == []


def test_a_problem_in_another_level_leads_there_and_stays_in_the_list(scene):
    cellar = add_level("Cellar")
    add_box("Flat", scale=(1, 1, 0))
    garden = add_level("Garden", first=True)
    bpy.ops.liminal64.check()
    (problem,) = (each for each in status.export_of(garden).problems if each.object)
    bpy.ops.liminal64.problem_select(name=problem.object, scene=problem.scene)
    assert (bpy.context.scene, bpy.context.object.name) == (cellar, "Flat")
    assert problem in status.export_of(cellar).problems and not status.export_of(scene)
    assert status.budget_of(cellar).rom_bytes == status.budget_of(garden).rom_bytes


def test_the_example_opens_and_a_click_on_a_problem_selects_its_object(archive, tmp_path):
    session = Path(__file__).with_name("sidebar_session.py")
    seen = run_in_window(session, archive, tmp_path, 900, LAPTOP)
    assert seen == {
        "opened": "Title",
        "selected": ["2 Theatre", "Big Door"],
        "walls": [True, False],
    }


def test_main_c_needs_a_saved_file(scene):
    with pytest.raises(RuntimeError, match="not saved yet"):
        bpy.ops.liminal64.code_open()


def test_main_c_is_exported_if_it_is_missing_and_opened(scene, tmp_path, monkeypatch):
    opened = tmp_path / "opened"
    (tmp_path / "xdg-open").write_text(f'#!/bin/sh\necho "$1" > "{opened}"\n')
    (tmp_path / "xdg-open").chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    add_camera()
    bpy.ops.wm.save_as_mainfile(filepath=str(tmp_path / "my game.blend"))
    bpy.ops.liminal64.code_open()
    main = tmp_path / "n64/src/main.c"
    assert opened.read_text().strip() == str(main) and "lm_game_run" in main.read_text()


def test_wrapping_loses_nothing_and_breaks_a_long_path(scene):
    text = "Install SDL2.\nIt goes in /a-very-long-folder/" + "W" * 60 + "/file and nowhere else."
    area = bpy.context.screen.areas[0]
    region = max(area.regions, key=lambda each: each.width)
    with bpy.context.temp_override(area=area, region=region):
        lines = wrap(bpy.context, text, region.width - 150)
    assert lines[0] == "Install SDL2." and "".join(lines).replace(" ", "") == "".join(text.split())
    assert 130 < max(blf.dimensions(0, line)[0] for line in lines) <= 150
