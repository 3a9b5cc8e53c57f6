"""Other people's scenes export, draw, and look like themselves."""

import bpy
import corpus_reference
import numpy as np
import pytest

from liminal64.cli.files import open_scene
from support.corpus import each_file, look_at_everything
from support.game import picture, prepare, require


def view_in_white_light():
    """Look down on the whole scene, with a white world for its only light."""
    scene = bpy.context.scene
    scene.frame_set(scene.frame_start)  # where the game begins, and so a rig's pose
    look_at_everything()
    for light in bpy.data.lights:
        light.energy = 0
    scene.world = bpy.data.worlds.new("White")
    scene.world.color = (1, 1, 1)
    if scene.world.node_tree:
        scene.world.node_tree.nodes["Background"].inputs["Color"].default_value = (1, 1, 1, 1)


def differences(a, b):
    """By blocks of 4x4 pixels, in which differences of sampling even out."""
    return np.abs((a.astype(float) - b).reshape(60, 4, 80, 4, 3).mean(axis=(1, 3))).max(axis=2)


def mismatch(one, other):
    """The share of pixels whose colour is not within a pixel of there in the other picture.

    The RDP fills every pixel that an edge touches, and dithers.
    """

    def strays(a, b):
        near = np.array([np.roll(b, (y, x), (0, 1)) for y in (-1, 0, 1) for x in (-1, 0, 1)], int)
        return ((a < near.min(axis=0) - 10) | (a > near.max(axis=0) + 10)).any(axis=2).mean()

    return max(strays(one, other), strays(other, one))


@pytest.mark.quick
@each_file
def test_it_exports_with_no_warning_but_for_missing_images(corpus, name):
    open_scene(corpus / name)
    export = prepare()
    assert export.messages("ERROR") == [] and export.budget.triangles > 0
    present = [path.name for path in (corpus / name).parent.iterdir()]
    for message in export.messages("WARNING"):
        assert "cannot be found" in message and not any(f'"{each}"' in message for each in present)


@each_file
def test_it_looks_as_in_cycles(corpus, name, tmp_path):
    require("desktop")
    open_scene(corpus / name)
    view_in_white_light()
    drawn = picture()
    reference = corpus_reference.render((corpus / name).parent, tmp_path / "cycles.png")
    alpha = reference[..., 3:] / 255
    marked = (reference[..., :3] == np.multiply(corpus_reference.SPHERE_MAP, 255)).all(axis=2)
    expected = np.where(marked[..., None], drawn, reference[..., :3] * alpha + 255 * (1 - alpha))
    covered = alpha.reshape(60, 4, 80, 4).any(axis=(1, 3))
    errors = differences(drawn, expected)
    assert covered.mean() > 0.03 and (errors[~covered] > 64).mean() < 0.002
    assert np.percentile(errors[covered], 95) <= 12


@each_file
def test_ares_draws_what_the_desktop_does(corpus, name):
    require("ares")
    open_scene(corpus / name)
    view_in_white_light()
    contents = prepare().checked()
    desktop, console = (picture(on=on, contents=contents) for on in ("desktop", "ares"))
    assert desktop.std() > 2
    assert mismatch(desktop, console) < 0.03


def test_the_lava_room_is_the_same_in_ares_and_on_the_desktop(corpus):
    """With its own camera and lamp."""
    open_scene(corpus / "lava-room/model.blend")
    console, desktop = picture(on="ares"), picture()

    def unlike(one):
        """The share of pixels that differ by more than five bits and a dither explain."""
        return (np.abs(one - desktop.astype(int)).max(axis=2) > 17).mean()

    assert unlike(console) < 0.01
    shifted = [np.roll(console, by, axis) for by in (-1, 1) for axis in (0, 1)]
    for spoilt in (*shifted, console * 0.85, console[..., ::-1]):
        assert unlike(spoilt) > 0.04
