"""Short ways to make images, node graphs, Fast64 materials and cards to show them on."""

import bpy
import numpy as np

from liminal64.exporters.compile.materials.compiler import compile_materials
from liminal64.exporters.compile.materials.textures import TextureFitter
from liminal64.exporters.read.materials.reader import MaterialReader
from support.build import add

SQUARE = np.array([(0, 0), (1, 0), (1, 1), (0, 1)], float)
QUADRANTS = np.array([[(230, 40, 30), (30, 200, 60)], [(40, 60, 220), (240, 220, 60)]])

# Fast64's numbers for the combiner's inputs. Zero has a different one in each slot.
COMBINED, TEXEL0, TEXEL1, PRIMITIVE, SHADE, ENVIRONMENT, ONE = range(7)
FORMATS = ("I4", "I8", "IA4", "IA8", "IA16", "CI4", "CI8", "RGBA16", "RGBA32")
OPAQUE, DECAL, CUT_OUT, TRANSLUCENT = 1, 2, 4, 5


def quadrants(width=32, height=32):
    """Four flat colours, so that any flip or turn shows."""
    rows, columns = np.mgrid[:height, :width]
    return QUADRANTS[rows * 2 // height, columns * 2 // width]


def waves(width=32, height=32):
    """Smooth colours that tile."""
    y, x = (np.mgrid[:height, :width] + 0.5) / np.array([height, width])[:, None, None] * 2 * np.pi
    return np.rint(128 + 100 * np.dstack([np.sin(x), np.sin(y), np.cos(x + y)]))


def gray(pixels):
    return pixels[..., [0, 0, 0]] / 2 + pixels[..., [1, 1, 1]] / 2


def with_alpha(pixels, alpha):
    return np.dstack([pixels, np.broadcast_to(alpha, pixels.shape[:2])])


def disc(side=32, soft=False):
    distance = np.hypot(*(np.mgrid[:side, :side] + 0.5) / side * 2 - 1)
    return np.rint(255 * np.clip(1.1 - distance, 0, 1)) if soft else 255 * (distance < 0.8)


def image(pixels, name="Image", **options):
    """A generated image, from rows of bytes that run from the top."""
    pixels = pixels if pixels.shape[2] == 4 else with_alpha(pixels, 255)
    result = bpy.data.images.new(name, pixels.shape[1], pixels.shape[0], alpha=True, **options)
    result.pixels.foreach_set((pixels[::-1] / 255).astype(np.float32).ravel())
    return result


class Nodes:
    """Builds a material: `n = Nodes(); n.show(n.Emission(Color=n.texture(pixels)))`.

    A call adds the node of that name. Its arguments are inputs, by place or by capitalised name,
    or else the node's own settings. A node stands for its first output.
    """

    def __init__(self, name="Material", tree=None):
        if tree is None:
            self.material = bpy.data.materials.new(name)
            if self.material.node_tree is None:
                self.material.use_nodes = True
            tree = self.material.node_tree
            tree.nodes.clear()
        self.tree = tree

    def __getattr__(self, kind):
        def add_node(*inputs, **options):
            node = self.tree.nodes.new(f"ShaderNode{kind}")
            for key, value in options.items():
                if key.islower():
                    setattr(node, key, value)
            sockets = [socket for socket in node.inputs if socket.enabled]
            for socket, value in zip(sockets, inputs, strict=False):
                self.feed(socket, value)
            for key, value in options.items():
                if not key.islower():
                    self.feed(node.inputs[key.replace("_", " ")], value)
            return node

        return add_node

    def feed(self, socket, value):
        if isinstance(value, bpy.types.Node):
            value = next(output for output in value.outputs if output.enabled)
        if isinstance(value, bpy.types.NodeSocket):
            self.tree.links.new(value, socket)
        elif value is not None:
            socket.default_value = (*value, 1)[:4] if socket.type == "RGBA" else value

    def texture(self, pixels, vector=None, **options):
        shown = image(pixels) if isinstance(pixels, np.ndarray) else pixels
        return self.TexImage(vector, image=shown, **options)

    def mix(self, kind, a, b, share=1.0):
        return self.Mix(share, a, b, data_type="RGBA", blend_type=kind)

    def matte(self, color, **inputs):
        """A Principled BSDF without the sheen that the console leaves out."""
        return self.BsdfPrincipled(color, Specular_IOR_Level=0, **inputs)

    def show(self, shader):
        self.OutputMaterial(shader)
        return self.material


def matte():
    """Blender's light grey, without the highlight that it has from version 5."""
    n = Nodes()
    return n.show(n.BsdfDiffuse())


def glowing(pixels, name="Material", **options):
    n = Nodes(name)
    return n.show(n.Emission(n.texture(pixels, **options)))


def fast64(color, alpha=(7, 7, 7, ONE), second=None, mode=OPAQUE, rdp=None, **settings):
    """A material with the properties that Fast64 stores, and no nodes of Fast64's."""

    def combiner(color, alpha):
        keys = [*"ABCD", *(f"{key}_alpha" for key in "ABCD")]
        return dict(zip(keys, (*color, *alpha), strict=True))

    material = bpy.data.materials.new("Fast64")
    material["is_f3d"] = 1
    material["f3d_mat"] = settings | {
        "combiner1": combiner(color, alpha),
        "combiner2": combiner(*second) if second else {},
        "rdp_settings": {
            "g_mdsft_cycletype": int(bool(second)),
            "g_mdsft_text_filt": 2,
            "set_rendermode": 1,
            "rendermode_preset_cycle_1": 10 if second else mode,
            "rendermode_preset_cycle_2": mode if second else OPAQUE,
        }
        | (rdp or {}),
    }
    return material


def slot(pixels, format="RGBA16", **settings):
    """A Fast64 texture."""
    return {"tex": image(pixels), "tex_format": FORMATS.index(format), **settings}


def card(material, uvs=SQUARE, name="Card", **attributes):
    """A unit square that faces -Y, with its lower left corner at its origin."""
    mesh = bpy.data.meshes.new(name)
    mesh.from_pydata([(x, 0, z) for x, z in SQUARE], [], [range(4)])
    if uvs is not None:
        mesh.uv_layers.new(name="UVMap").uv.foreach_set("vector", np.ravel(uvs))
    if material:
        mesh.materials.append(material)
    return add(name, mesh, **attributes)


def paint(obj, colors, name="Col", kind="FLOAT_COLOR", domain="CORNER"):
    """Give a mesh linear vertex colours: one for all, or one each."""
    attribute = obj.data.color_attributes.new(name, kind, domain)
    attribute.data.foreach_set("color", np.broadcast_to(colors, (len(attribute.data), 4)).ravel())
    return obj


def read(material, obj=None):
    """Return the material's model, and the problems that reading and compiling it bring."""
    problems = []
    model = MaterialReader(problems).read(material, obj or card(material))
    compile_materials([model], False, problems)
    return model, problems


def fitted(material):
    """Return the texels of the material's first texture."""
    return TextureFitter().fit(read(material)[0])[0]


def smoothed(image, on):
    """Blurs the RDP's dithering away, without moving the picture."""
    if on != "ares":
        return image
    return sum(np.roll(image / 16, (y, x), (0, 1)) for y in (-1, 0, 0, 1) for x in (-1, 0, 0, 1))
