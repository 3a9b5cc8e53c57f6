"""No edit crashes Blender or is lost, with several scenes, linked data, overrides and undo."""

import os
import subprocess
import sys
from pathlib import Path

import bpy
import pytest
import random_user

from liminal64.panels.physics import LIMINAL64_PT_player
from support.build import activate, add_box, add_camera
from support.constraints import assert_close, position

pytestmark = pytest.mark.quick


def test_walls_leave_a_second_scene_whose_simulation_has_run(scene):
    second = bpy.context.window.scene = bpy.data.scenes.new("Second")
    add_camera(clip_end=20)
    random_user.add_body()
    bpy.ops.liminal64.walls_add()
    second.frame_set(2)
    bpy.ops.liminal64.walls_remove()
    for frame in range(1, 50):
        second.frame_set(frame)
    assert sorted(obj.name for obj in bpy.data.objects) == ["Body", "Camera"]
    assert second.objects["Body"].matrix_world.translation.z < -15


def test_an_override_keeps_its_partners_targets_and_edits(scene, tmp_path):
    random_user.make_library(tmp_path / "library.blend")
    random_user.override(random_user.link_kit(tmp_path / "library.blend"))
    objects = bpy.context.scene.objects
    objects["Hand"].liminal64.constraints[0].offset_position = (0, 0, 2)
    next(obj for obj in objects if obj.liminal64.portal.partner).liminal64.portal.width = 3.5

    random_user.reopen(tmp_path / "level.blend")
    objects = bpy.context.scene.objects
    one, other = (obj for obj in objects if obj.liminal64.portal.partner)
    assert (one.liminal64.portal.partner, other.liminal64.portal.partner) == (other, one)
    assert one.liminal64.portal.width == other.liminal64.portal.width == 3.5
    objects["Arm"].location.y = 5
    assert_close(position(objects["Hand"]), (3, 5, 2))


def test_the_player_panel_edits_only_the_active_object(scene):
    bpy.ops.liminal64.player_add()
    player = bpy.context.object
    bpy.context.window_manager.liminal64_page = "OBJECT"
    activate(add_box("Crate"))
    assert not LIMINAL64_PT_player.poll(bpy.context)
    bpy.ops.liminal64.part_remove(type="PLAYER")
    assert player.liminal64.player.enabled
    activate(player)
    assert LIMINAL64_PT_player.poll(bpy.context)
    bpy.ops.liminal64.part_remove(type="PLAYER")
    assert not player.liminal64.player.enabled


def assert_survives(script, archive, folder, *arguments, **environment):
    """Run a script of this folder in a process of its own, since it may crash."""
    here = Path(__file__).parent
    done = subprocess.run(
        [sys.executable, here / script, archive, *arguments],
        env=os.environ
        | environment
        | {"BLENDER_USER_RESOURCES": str(folder / "profile"), "PYTHONPATH": str(here.parent)},
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        timeout=1500,
    )
    assert "Traceback" not in done.stdout, done.stdout[: done.stdout.find("Traceback") + 4000]
    assert "nothing was lost" in done.stdout, done.stdout[-4000:]


def test_random_edits_survive_saving(archive, tmp_path):
    seeds = range(40 if os.environ.get("LIMINAL64_SLOW") else 2)
    assert_survives("random_user.py", archive, tmp_path, tmp_path, "100", *map(str, seeds))


@pytest.mark.parametrize("kind", ["FULL_COPY", "LINK_COPY"])
def test_a_level_can_be_copied_between_exports(archive, tmp_path, kind):
    """glibc overwrites what is freed, so that any use of it crashes."""
    assert_survives("copied_level.py", archive, tmp_path, kind, MALLOC_PERTURB_="165")
