"""Each image gets the format and size that suit it, within the RDP's 4 KB."""

import numpy as np
import pytest
from material_support import (
    COMBINED,
    FORMATS,
    TEXEL0,
    TEXEL1,
    TRANSLUCENT,
    Nodes,
    disc,
    fast64,
    fitted,
    glowing,
    gray,
    quadrants,
    read,
    slot,
    waves,
    with_alpha,
)
from PIL import Image

from liminal64.exporters.compile.materials.compiler import compile_materials
from liminal64.exporters.compile.materials.textures import TextureFitter

pytestmark = pytest.mark.usefixtures("scene")


def noise(width, height, levels=256, channels=3):
    values = np.random.default_rng(1).integers(0, levels, (height, width, channels))
    return np.broadcast_to(values * (255 // (levels - 1)), (height, width, 3))


def see_through(pixels):
    n = Nodes()
    texture = n.texture(pixels)
    return n.show(n.matte(texture, Alpha=texture.outputs["Alpha"]))


@pytest.mark.parametrize(
    ("pixels", "format", "size"),
    [
        (quadrants(2, 2), "RGBA16", (2, 2)),
        (quadrants(64, 64), "CI4", (64, 64)),
        (noise(64, 32, levels=6), "CI8", (64, 32)),
        (noise(64, 32), "RGBA16", (64, 32)),
        (noise(64, 64, channels=1), "I8", (64, 64)),
        (noise(64, 64, levels=16, channels=1), "I4", (64, 64)),
        (noise(128, 64, channels=1), "I4", (128, 64)),
        (with_alpha(quadrants(64, 64), disc(64)), "CI4", (64, 64)),
        (with_alpha(waves(), disc(soft=True)), "RGBA32", (32, 32)),
        (with_alpha(gray(waves()), disc(soft=True)), "IA16", (32, 32)),
        (with_alpha(noise(64, 64, 16, 1), disc(64, soft=True)), "IA8", (64, 64)),
    ],
)
def test_an_image_that_can_fit_keeps_its_size(pixels, format, size):
    material = see_through(pixels)
    texels = fitted(material)
    assert (texels.format.name, texels.size) == (format, size)
    visible = pixels[..., -1] > 0
    assert np.abs(texels.shown[..., : pixels.shape[2]] - pixels)[visible].max() <= 9
    assert read(material)[1] == []


@pytest.mark.quick
@pytest.mark.parametrize("size", [(64, 64), (2048, 2048), (100, 37), (1, 300), (1024, 3)])
def test_a_larger_or_uneven_image_is_scaled_and_reported(size):
    material = glowing(waves(*size) if min(size) > 3 else noise(*size))
    texels = fitted(material)
    assert len(texels.data) <= (2048 if texels.palette else 4096)
    assert all(side & (side - 1) == 0 for side in texels.size)
    (note,) = read(material)[1]
    assert note.severity == "NOTE" and note.object.startswith("Card")
    assert "{}x{}, and becomes {}x{}".format(*size, *texels.size) in note.message
    if min(size) > 3:
        assert np.abs(texels.shown[..., :3] - waves(*texels.size)).mean() < 4


def test_an_uneven_image_that_does_not_repeat_is_not_scaled():
    assert fitted(glowing(waves(50, 37), extension="EXTEND")).size == (50, 37)


def test_stripes_lose_texels_along_their_length():
    stripes = np.broadcast_to(noise(128, 1), (128, 128, 3))
    assert fitted(glowing(stripes)).size[0] == 128
    assert fitted(glowing(stripes.swapaxes(0, 1))).size[1] == 128


def test_scaling_averages_light_and_not_bytes():
    checks = np.dstack([np.indices((512, 512)).sum(axis=0) % 2 * 255] * 3)
    assert np.abs(fitted(glowing(checks)).shown[..., :3].astype(int) - 188).max() <= 1


def test_the_colour_of_holes_stays_out_of_what_is_seen():
    pixels = np.where(disc(200)[..., None] > 0, (255, 0, 0, 255), (0, 255, 0, 0))
    assert (fitted(see_through(pixels)).shown[..., :3] == (255, 0, 0)).all()


@pytest.mark.parametrize(("format", "colors"), [("CI4", 16), ("CI8", 256)])
def test_a_palette_is_as_good_as_pillows(format, colors):
    pixels = waves(64, 32)
    material = glowing(pixels)
    material.liminal64.texture_format = format
    theirs = Image.fromarray(pixels.astype(np.uint8)).quantize(colors).convert("RGB")
    theirs = np.rint(np.rint(np.array(theirs) / 255 * 31) * 255 / 31)
    ours = fitted(material).shown[..., :3]
    assert ((ours - pixels) ** 2).mean() <= ((theirs - pixels) ** 2).mean()


@pytest.mark.parametrize("format", FORMATS)
def test_the_overrides_set_format_and_size(format):
    material = glowing(waves(128, 128))
    material.liminal64.texture_format = format
    texels = fitted(material)
    assert texels.format.name == format
    assert len(texels.data) == (2048 if format.startswith("CI") else 4096)
    material.liminal64.texture_size = "16"
    assert fitted(material).size == (16, 16)


def test_any_two_textures_share_the_memory():
    random = np.random.default_rng(3)
    for _ in range(25):
        first, second = (
            slot(noise(*random.choice([2, 24, 32, 64, 90], 2)), random.choice(FORMATS))
            for _ in "ab"
        )
        formula = (TEXEL0, 8, TEXEL1, 7)
        passing = ((8, 8, 16, COMBINED), (7, 7, 7, COMBINED))
        a, b = TextureFitter().fit(
            read(fast64(formula, second=passing, tex0=first, tex1=second))[0]
        )
        names = {a.format.name, b.format.name}
        assert names == {"CI4"} or not names & {"CI4", "CI8", "RGBA32"}
        assert len(a.data) + len(b.data) <= (2048 if a.palette else 4096)


def test_equal_images_are_stored_once_and_always_alike():
    def compiled():
        models = [
            read(glowing(pixels))[0] for pixels in (noise(80, 80), quadrants(), noise(80, 80))
        ]
        return compile_materials(models, False, [])

    first = compiled()
    assert first.records["tiles"]["texture"][:, 0].tolist() == [0, 1, 0]
    assert len(first.textures.data) - first.textures.records[1]["texels"] == 32 * 32 // 2 + 4 * 2
    assert first.textures.data == compiled().textures.data


def test_a_second_texture_does_not_cost_an_intensity_texture_its_alpha():
    first, second = slot(noise(32, 32, 16, 1), "I8"), slot(quadrants(64, 32), "CI4")
    product = (TEXEL0, 8, TEXEL1, 7)
    material = fast64(product, (7, 7, 7, TEXEL0), mode=TRANSLUCENT, tex0=first, tex1=second)
    shown = TextureFitter().fit(read(material)[0])[0].shown
    assert np.array_equal(shown[..., 3], noise(32, 32, 16, 1)[..., 0])
