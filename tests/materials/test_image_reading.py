"""Images of every kind give the right colours, wherever their files have gone."""

import bpy
import numpy as np
import pytest
from material_support import (
    QUADRANTS,
    TEXEL0,
    Nodes,
    card,
    fast64,
    glowing,
    image,
    paint,
    quadrants,
    read,
)
from PIL import Image

from liminal64.cli.files import open_scene
from liminal64.exporters.read.materials.reader import MaterialReader
from support.game import prepare

pytestmark = [pytest.mark.usefixtures("scene"), pytest.mark.quick]


def png(path, pixels=QUADRANTS):
    path.parent.mkdir(parents=True, exist_ok=True)
    Image.fromarray(pixels if pixels.dtype == np.uint16 else pixels.astype(np.uint8)).save(path)
    return str(path)


def colors_of(source):
    model, problems = read(glowing(source))
    assert problems == []
    return model.textures[0].pixels[..., :3]


def stale(path, name="wall"):
    result = bpy.data.images.new(name, 1, 1)
    result.source, result.filepath = "FILE", path
    return result


def test_a_packed_image_needs_no_file(tmp_path):
    packed = bpy.data.images.load(png(tmp_path / "a.png"))
    packed.pack()
    (tmp_path / "a.png").unlink()
    packed.buffers_free()
    assert (colors_of(packed) == QUADRANTS).all()


@pytest.mark.parametrize("is_float", [False, True])
def test_a_generated_image(is_float):
    blank = bpy.data.images.new("Blank", 4, 4, float_buffer=is_float)
    blank.generated_color = (0.2, 0.4, 0.8, 1)
    assert np.abs(colors_of(blank) - np.array([51, 102, 204])).max() <= 1


def test_floats_and_non_colour_bytes_are_linear():
    half = np.full((2, 2, 3), 127.5)
    assert (colors_of(image(half, float_buffer=True)) == 188).all()
    assert (colors_of(image(half + 0.5, is_data=True)) == 188).all()


def test_floats_are_premultiplied():
    n = Nodes()
    texture = n.texture(image(np.full((2, 2, 4), (0.25, 0, 0, 0.5)) * 255, float_buffer=True))
    model, _ = read(n.show(n.matte(texture, Alpha=texture.outputs["Alpha"])))
    assert model.textures[0].pixels[0, 0].tolist() == [188, 0, 0, 128]


@pytest.mark.parametrize("sixteen_bits", [False, True])
def test_a_greyscale_file(tmp_path, sixteen_bits):
    levels = np.array([[0, 64], [128, 255]])
    path = png(tmp_path / "a.png", (levels * 257).astype(np.uint16) if sixteen_bits else levels)
    assert (colors_of(bpy.data.images.load(path)) == levels[..., None]).all()


@pytest.mark.parametrize(
    ("stored", "real"),
    [
        ("/home/someone/game/wall.png", "level/wall.png"),
        ("C:\\Users\\someone\\art\\wall.png", "level/wall.png"),
        ("//textures\\wall.png", "level/textures/wall.png"),
        ("//Textures/WALL.PNG", "level/textures/wall.png"),
        ("//..\\Shared\\Wall.png", "shared/wall.png"),
        ("D:\\game\\stone\\wall.png", "level/art/stone/wall.png"),
        ("D:\\game\\Textures\\moss.png", "textures/moss.png"),
    ],
)
def test_a_stale_path_is_found_and_the_file_left_alone(tmp_path, stored, real):
    png(tmp_path / real)
    png(tmp_path / "level/art/brick/wall.png", QUADRANTS * 0)
    bpy.ops.wm.save_as_mainfile(filepath=str(tmp_path / "level/scene.blend"))
    lost = stale(stored)
    assert (colors_of(lost) == QUADRANTS).all()
    assert lost.filepath == stored and len(bpy.data.images) == 1


@pytest.mark.parametrize("kind", ["ordinary", "fast64"])
@pytest.mark.parametrize("content", [None, b"not a picture"])
def test_a_missing_image_gives_a_warning_and_a_plain_colour(tmp_path, kind, content):
    bpy.ops.wm.save_as_mainfile(filepath=str(tmp_path / "scene.blend"))
    if content:
        (tmp_path / "wall.png").write_bytes(content)
    lost = stale("//wall.png")
    material = (
        glowing(lost) if kind == "ordinary" else fast64((8, 8, 16, TEXEL0), tex0={"tex": lost})
    )
    model, (problem,) = read(material, card(material, name="Wall"))
    assert (problem.severity, problem.object) == ("WARNING", "Wall")
    assert '"wall"' in problem.message and f'"{material.name}"' in problem.message
    assert all(texture.pixels.shape == (1, 1, 4) for texture in model.textures)


def test_a_missing_image_that_does_not_show_is_not_mentioned():
    n = Nodes()
    n.texture(stale("//unlinked.png"))
    bumps = n.NormalMap(Color=n.texture(stale("//normals.png")))
    assert read(n.show(n.BsdfPrincipled(n.texture(quadrants()), Normal=bumps)))[1] == []
    unused = fast64((8, 8, 16, 4), tex0={"tex": stale("//a.png")}, tex1={"tex": stale("//b.png")})
    assert read(unused)[1] == []


def test_fast64_finds_an_image_by_the_name_that_gltf_leaves(tmp_path):
    png(tmp_path / "wall.ci4.png")
    material = fast64((8, 8, 16, TEXEL0), tex0={"tex": {"name": "wall.ci4.png.001"}})
    model = MaterialReader([], tmp_path).read(material, card(material))
    assert (model.textures[0].pixels[..., :3] == QUADRANTS).all()


def test_a_file_whose_library_is_gone_opens_with_its_scene_and_images_and_no_scripts(tmp_path):
    """So it is with a Fast64 file on another computer."""
    library, path, trace = (tmp_path / name for name in ("library.blend", "level.blend", "trace"))
    bpy.data.libraries.write(str(library), {bpy.data.materials.new("Linked")}, fake_user=True)
    with bpy.data.libraries.load(str(library), link=True) as (_, wanted):
        wanted.materials = ["Linked"]
    card(wanted.materials[0], name="Other")
    png(tmp_path / "wall.png")
    wall = card(glowing(stale("C:\\art\\wall.png")), name="Wall")
    script = f"open({str(trace)!r}, 'w').close() or 0"
    wall.driver_add("location", 0).driver.expression = script
    bpy.data.scenes.new("An inactive scene")
    bpy.ops.wm.save_as_mainfile(filepath=str(path))
    library.unlink()
    bpy.ops.wm.read_homefile(use_empty=True, use_factory_startup=True)
    trace.unlink(missing_ok=True)
    bpy.context.preferences.filepaths.use_scripts_auto_execute = True
    try:
        open_scene(path)
        export = prepare()
    finally:
        bpy.context.preferences.filepaths.use_scripts_auto_execute = False
    assert bpy.context.scene.name == "Scene" and export.contents.title == "level"
    assert export.budget.triangles == 4 and not trace.exists()
    assert (colors_of(bpy.data.images["wall"]) == QUADRANTS).all()


def test_the_command_finds_the_images_beside_a_gltf_file_of_fast64_materials(tmp_path):
    wall = bpy.data.images.load(png(tmp_path / "textures/wall.ci4.png"))
    card(fast64((8, 8, 16, TEXEL0), tex0={"tex": wall}))
    bpy.ops.export_scene.gltf(filepath=str(tmp_path / "level.glb"), export_extras=True)
    open_scene(tmp_path / "level.glb")
    model, problems = read(bpy.data.materials["Fast64"])
    assert problems == [] and (model.textures[0].pixels[..., :3] == QUADRANTS).all()


@pytest.mark.parametrize("kind", ["BYTE_COLOR", "FLOAT_COLOR"])
@pytest.mark.parametrize("domain", ["POINT", "CORNER"])
def test_half_grey_is_converted_once(kind, domain):
    n = Nodes()
    material = n.show(n.BsdfDiffuse(n.VertexColor(layer_name="Col")))
    obj = paint(card(material), (0.5, 0.5, 0.5, 0.5), kind=kind, domain=domain)
    reader = MaterialReader([])
    uvs, colors = reader.corners(obj.data, reader.read(material, obj))
    assert uvs is None and colors.tolist() == [[188, 188, 188, 255]] * 4
