"""How skins are batched: what faces away is skipped, and a character's skins are drawn as one."""

import bpy
import numpy as np
import pytest

from liminal64.exporters.compile.rigs.cones import back_cone
from support.build import glow
from support.characters import (
    act,
    add_stage,
    add_tube,
    add_worm,
    bend,
    blender_outline,
    outline,
    overlap,
)
from support.game import picture, prepare
from support.playback import show
from support.scene_file import SceneFile

pytestmark = pytest.mark.usefixtures("scene")


def test_from_within_a_cone_every_triangle_is_seen_from_behind():
    random, inside = np.random.default_rng(1), 0
    for _ in range(60):
        flat = np.array([(0, 0, 0), (1, 0, 0), (0, 1, 0)]) + random.normal(0, 0.12, (8, 3, 3))
        corners = (flat + random.normal(0, 1, (8, 1, 3))) @ random.normal(0, 100, (3, 3))
        cone, eyes = back_cone(corners), random.normal(0, 2000, (300, 3))
        ways = eyes - cone["apex"]
        eyes = eyes[ways @ cone["axis"] > np.linalg.norm(ways, axis=1)]
        a, b, c = corners.transpose(1, 0, 2)
        assert (((eyes[:, None] - a) * np.cross(b - a, c - a)).sum(axis=2) < 0).all()
        inside += len(eyes)
    assert inside > 1000


@pytest.mark.console
@pytest.mark.parametrize("mirrored", [None, "skin", "bone"])
def test_the_console_skips_no_facet_that_shows(mirrored):
    add_stage()
    rig, tube = add_worm()
    bpy.data.objects.remove(tube)
    bpy.ops.mesh.primitive_ico_sphere_add(subdivisions=3, radius=0.7, location=(0, 0, 1))
    ball = bpy.context.object
    lit = bpy.data.materials.new("Lit")  # so that facets share no vertices
    lit.use_nodes = lit.use_backface_culling = True
    lit.node_tree.nodes["Principled BSDF"].inputs["Base Color"].default_value = (1, 0, 0, 1)
    ball.data.materials.append(lit)
    ball.vertex_groups.new(name="Spine").add(range(len(ball.data.vertices)), 1, "REPLACE")
    ball.modifiers.new("Armature", "ARMATURE").object = rig
    ball.scale.x = -1 if mirrored == "skin" else 1
    scale = (-1.6 if mirrored == "bone" else 1.6, 1, 0.5)
    keys = {"rotation_euler": {1: (0, 0, 0), 25: (0.4, 3, 0.3)}, "scale": {1: scale}}
    act(rig, "Spin", {("Spine", path): values for path, values in keys.items()}, keep=True)
    cones = np.frombuffer(SceneFile(prepare().checked().scene).bytes_of("CONE"), ">f4")
    assert cones.reshape(-1, 6)[:, 3:].any(axis=1).sum() >= 10
    shown = outline(picture(45, on="ares"))
    show(45 / 60)
    assert overlap(shown, blender_outline()) > 0.97


def test_a_skin_that_moves_away_from_the_rest_of_its_character_is_drawn_there():
    add_stage()
    rig, _ = add_worm()
    add_tube("Worm Tail", rig, glow((0, 1, 0)), radius=0.1)
    bend(rig, keep=True)
    code = """
        #include <liminal.h>
        static void start(void)
        {
            lm_transform aside = {{1.5f, 0, 0}, {1, 0, 0, 0}, {1, 1, 1}};
            lm_object_set_transform(lm_object_find("Worm Tail"), aside);
        }
        int main(void) { return lm_game_run(&(lm_game){.start = start}); }
    """
    shown = picture(45, code=code)
    red, green = (np.nonzero(shown[..., channel] > 200)[1].mean() for channel in (0, 1))
    assert green - red == pytest.approx(1.5 / 5 * 40 / 36 * 320, rel=0.1)
