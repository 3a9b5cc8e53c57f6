"""Other people's rigs, in the middle of a clip, against the outline that Blender gives them."""

import bpy
import pytest

from support import characters
from support.build import add
from support.characters import assign, blender_outline, open_character, outline, overlap
from support.game import picture
from support.rules import do, when

pytestmark = pytest.mark.usefixtures("scene")


@pytest.mark.parametrize("on", ["desktop", "ares"])
@pytest.mark.parametrize(
    ("file", "clip"),
    [("Fox.glb", "Run"), ("robot.blend", "Robot_Running"), ("snake.blend", "Snake_Attack")],
)
def test_the_outline_is_blenders(file, clip, on):
    rig = open_character(file)
    action = next(each for each in bpy.data.actions if each.name.startswith(clip))
    characters.add_sky()
    add("Sun", bpy.data.lights.new("Sun", "SUN"), rotation_euler=(0.9, 0, 0.6)).data.energy = 4
    characters.frame_everything()
    before = blender_outline()
    when(rig, "START", do("PLAY_CLIP", clip=action))
    shown = picture(22, on=on)
    assign(rig, action, 22 * 24 / 60)
    assert overlap(outline(shown), blender_outline()) > 0.9
    assert overlap(outline(shown), before) < 0.85


@pytest.mark.parametrize(
    "options", [{}, {"global_scale": 100, "axis_up": "Z", "axis_forward": "Y"}]
)
def test_a_rig_that_came_through_fbx(tmp_path, options):
    """Its armature is turned and scaled by a hundred, and has leaf bones and keys of its own."""
    path = str(tmp_path / "worm.fbx")
    characters.bend(characters.add_worm()[0], keep=True)
    bpy.ops.export_scene.fbx(filepath=path, **options)
    bpy.ops.wm.read_homefile(use_empty=True, use_factory_startup=True)
    bpy.ops.import_scene.fbx(filepath=path)
    characters.add_sky()
    characters.frame_everything()
    before, shown = blender_outline(), picture(45)
    bpy.context.scene.frame_set(19)
    assert overlap(outline(shown), blender_outline()) > 0.9
    assert overlap(outline(shown), before) < 0.85
