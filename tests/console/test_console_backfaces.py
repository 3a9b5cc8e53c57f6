"""In a frame of many triangles the console's CPU leaves back faces out, and no picture shows it."""

import bpy
import pytest
from console_support import TOLERANCE, add_pair, agreement, at
from mathutils import Matrix

from support.build import add, add_camera
from support.game import picture, play
from support.physics import key

pytestmark = pytest.mark.console

STEPS = range(2)


def add_rings():
    """Closed meshes of many loads each: plain, mirrored, squashed and sheared."""
    bpy.ops.mesh.primitive_torus_add(major_segments=48, minor_segments=16, minor_radius=0.4)
    first = bpy.context.object
    material = bpy.data.materials.new("Ring")
    first.data.materials.append(material)
    first.matrix_world = at((-3, 0, 2), (60, 10, 0))
    add("Mirrored", first.data, matrix_world=at((0, 0, 2), (50, 40, 0))).scale.x = -1
    add("Squashed", first.data, matrix_world=at((3, 0, 2), (70, -30, 0))).scale = (1, 0.3, 2)
    stretch = add("Stretch", location=(-3, 0, -1.5), scale=(1, 1, 0.5))
    add("Sheared", first.data, parent=stretch, rotation_euler=(1, 0.7, 0))
    add_pair(at((2, 0, -1.5)), at((500, 0, 0), (0, 0, 180)), size=(4, 3))
    add("Beyond", first.data, matrix_world=at((500, 2, 0), (60, 0, 20)))
    add("Sun", bpy.data.lights.new("Sun", "SUN"), rotation_euler=(1, 0.4, 0)).data.energy = 3
    return material


@pytest.mark.parametrize("kind", ["PERSP", "ORTHO"])
def test_closed_meshes_look_the_same_with_and_without_their_backs(scene, kind):
    material = add_rings()
    pivot = add("Pivot")
    camera = add_camera((0, -9, 0), lens=30, type=kind, ortho_scale=11)
    camera.parent, camera.matrix_parent_inverse = pivot, Matrix()
    scene.render.fps = 60
    key(pivot, "rotation_euler", {1: (-0.5, 0, -0.2), 2: (-0.4, 0, 0.7)})
    whole = play(STEPS[-1], on="ares", pictures=STEPS).frames
    material.use_backface_culling = True
    sifted = play(STEPS[-1], on="ares", pictures=STEPS).frames
    for a, b in zip(whole, sifted, strict=True):
        assert a.views == 2 and agreement(a.picture, a.picture[0, 0], TOLERANCE["ares"]) < 0.9
        # Anti-aliasing lets a back face show in a pixel of the outline.
        assert agreement(a.picture, b.picture, 4 * TOLERANCE["ares"]) > 0.998


def test_a_mesh_across_an_exit_is_culled_as_on_the_desktop(scene):
    add_rings().use_backface_culling = True
    scene.objects["Beyond"].location.y = 0.3
    add_camera((5, -8, 2), lens=30)
    assert agreement(picture(on="ares"), picture(on="desktop"), 4 * TOLERANCE["ares"]) > 0.995
