"""Only the part of an image that a mesh uses is fitted, and swatches become vertex colours."""

import bpy
import numpy as np
import pytest
from material_support import SQUARE, Nodes, card, glowing, image, quadrants, waves
from PIL import Image

from support.assets import asset
from support.build import add, add_camera
from support.corpus import look_at_everything
from support.cycles import assert_as_in_cycles, blocks, render
from support.game import picture, prepare

pytestmark = pytest.mark.usefixtures("scene")
on_both = pytest.mark.parametrize("on", ["desktop", "ares"])


def noise(height, width, zoom=1):
    pixels = np.random.default_rng(3).integers(0, 256, (height, width, 3))
    return pixels.repeat(zoom, axis=0).repeat(zoom, axis=1)


def mosaic(material, uvs, columns):
    """One mesh of squares, each with four of `uvs`, that fills the picture's width."""
    places = np.array([divmod(i, columns)[::-1] for i in range(len(uvs))])
    points = (places[:, None] + SQUARE).reshape(-1, 2) * 8 / columns - (4, 3)
    mesh = bpy.data.meshes.new("Mosaic")
    faces = np.arange(len(points)).reshape(-1, 4).tolist()
    mesh.from_pydata([(x, 0, z) for x, z in points], [], faces)
    mesh.uv_layers.new().uv.foreach_set("vector", np.ravel(uvs))
    mesh.materials.append(material)
    add_camera((0, -8, 0), lens=36)
    return add("Mosaic", mesh)


def cells(places, counts, inset=0.0):
    return (np.array(places)[:, None] + inset + SQUARE * (1 - 2 * inset)) / counts


@on_both
@pytest.mark.parametrize(("inset", "interpolation"), [(0.5, "Linear"), (0, "Closest")])
def test_128_flat_swatches_need_no_texture(inset, interpolation, on):
    material = glowing(noise(8, 16, 32).repeat(2, axis=0), interpolation=interpolation)
    mosaic(material, cells([(x, y) for y in range(8) for x in range(16)], (16, 8), inset), 16)
    export = prepare()
    assert export.budget.texture_bytes == 0 and export.problems == []
    middles = [blocks(each)[22::5, 2::5] for each in (picture(on=on), render())]
    assert np.abs(np.subtract(*middles)).max() <= (8 if on == "ares" else 2)


def test_swatches_that_fill_their_faces_and_gradients_need_none():
    top, bottom = noise(2, 8)
    shares = np.linspace(0, 1, 256)[:, None, None]
    material = glowing(np.rint(top + (bottom - top) * shares).repeat(32, axis=1))
    mosaic(material, cells([(x, 0) for x in range(8)], (8, 1)), 8)
    assert prepare().budget.texture_bytes == 0
    assert_as_in_cycles("desktop", within=3)


@on_both
@pytest.mark.parametrize("places", [[(5, 9)], [(0, 0), (15, 15), (23, -3), (8, 13)]])
def test_tiles_of_a_sheet_keep_their_patterns(places, on):
    material = glowing(noise(64, 64, 4), interpolation="Closest")
    mosaic(material, cells(places, 16), 2)
    assert prepare().problems == []
    assert_as_in_cycles(on, within=5)


def test_one_mesh_with_swatches_a_tile_and_a_small_mark():
    pixels = noise(8, 8, 64)
    pixels[:32, :32] = waves()
    pixels[-40:-37, 100:103] = 255 - pixels[-1, 100]
    uvs = [*cells([(0, 15)], 16), *cells([(1, 0), (3, 3), (6, 2)], 8)]
    mosaic(glowing(pixels, interpolation="Closest"), uvs, 3)
    assert_as_in_cycles("desktop", within=9)


def test_an_image_that_is_tiled_or_mostly_used_is_stored_once():
    material = glowing(waves(128, 128))
    card(material, SQUARE * 3)
    alone = prepare().budget.texture_bytes
    card(material, SQUARE * 0.9)
    card(material, SQUARE + 0.3)
    assert prepare().budget.texture_bytes == alone > 0


@on_both
def test_a_kits_character_keeps_its_colours(scene, on):
    bpy.ops.import_scene.gltf(filepath=str(asset("characters/character.glb")))
    assert prepare().budget.texture_bytes == 0
    tree = bpy.data.materials["colormap"].node_tree
    source, output = (
        next(node for node in tree.nodes if node.type == kind)
        for kind in ("TEX_IMAGE", "OUTPUT_MATERIAL")
    )
    tree.links.new(source.outputs[0], output.inputs[0])
    look_at_everything()
    assert prepare().budget.texture_bytes == 0
    assert_as_in_cycles(on, within=8)


@pytest.mark.parametrize("on", ["desktop", "ares"])
@pytest.mark.parametrize("node", ["Attribute", "UVMap"])
def test_uvs_in_a_vector_attribute(node, on):
    n = Nodes()
    source = n.Attribute(attribute_name="Place") if node == "Attribute" else n.UVMap(uv_map="Place")
    material = n.show(n.Emission(n.texture(quadrants(), source, interpolation="Closest")))
    obj = card(material, None, location=(-2, 0, -2), scale=(4, 1, 4))
    vectors = obj.data.attributes.new("Place", "FLOAT_VECTOR", "CORNER").data
    vectors.foreach_set("vector", np.pad(SQUARE, ((0, 0), (0, 1))).ravel())
    add_camera((0, -8, 0), lens=36)
    assert assert_as_in_cycles(on)[60:180, 100:220].std(axis=(0, 1)).min() > 40


def udim(folder):
    for number, pixels in ((1001, waves()), (1002, quadrants()), (1012, quadrants()[::-1])):
        Image.fromarray(pixels.astype(np.uint8)).save(folder / f"wall.{number}.png")
    bpy.ops.image.open(filepath=str(folder / "wall.1001.png"), use_udim_detecting=True)
    return next(each for each in bpy.data.images if each.source == "TILED")


@pytest.mark.parametrize(
    ("kept", "on"),
    [("files", "desktop"), ("files", "ares"), ("packed", "desktop"), ("generated", "desktop")],
)
def test_each_udim_tile_shows_on_its_faces(tmp_path, kept, on):
    if kept == "generated" and bpy.app.version < (4, 5):
        pytest.skip("this Cycles cannot render generated tiles")
    if kept == "generated":
        tiles = bpy.data.images.new("Tiles", 32, 32, tiled=True)
        for number, color in ((1002, (0.9, 0.3, 0.1, 1)), (1012, (0.1, 0.5, 0.8, 1))):
            with bpy.context.temp_override(edit_image=tiles):
                bpy.ops.image.tile_add(number=number, color=color, width=32, height=32)
    else:
        tiles = udim(tmp_path)
        assert tiles.size[0]  # which loads it, and only then has it a colour space
    if kept == "packed":
        tiles.pack()
        for path in tmp_path.iterdir():
            path.unlink()
    places = [(1, 0), (1, 1), (0, 0)][: 2 if kept == "generated" else 3]
    mosaic(glowing(tiles, interpolation="Closest"), cells(places, 1), 3)
    assert_as_in_cycles(on, within=9)


@pytest.mark.parametrize(
    ("size", "state"), [(2560, "stored"), (2560, "loaded"), (4200, "stored"), (4200, "packed")]
)
def test_a_very_large_image_is_left_as_it_was(tmp_path, size, state):
    small = Image.fromarray(quadrants().astype(np.uint8))
    small.resize((size, size), Image.Resampling.NEAREST).save(tmp_path / "a.png", compress_level=1)
    large = bpy.data.images.load(str(tmp_path / "a.png"))
    if state == "packed":
        large.pack()
        large.buffers_free()
    if state == "loaded":
        assert large.size[0] == size
    mosaic(glowing(large, interpolation="Closest"), [SQUARE], 2)
    assert_as_in_cycles("desktop")
    assert large.size[:] == (size, size) and not large.is_dirty
    assert [each for each in bpy.data.images if each.type == "IMAGE"] == [large]


def test_a_moving_image_stays_whole():
    n = Nodes()
    mapping = n.Mapping(n.UVMap())
    card(n.show(n.Emission(n.texture(image(noise(8, 8, 32)), mapping))), SQUARE / 8)
    assert prepare().budget.texture_bytes == 0
    mapping.inputs["Location"].keyframe_insert("default_value", frame=1)
    assert prepare().budget.texture_bytes > 0
