"""In the real window: a procedural material is warned of, baked, and then shown as fitted."""

import bpy

from liminal64.panels.material_result import result_for


def shown(window):
    for _ in range(2):
        yield from window.redraw()
        yield 0.5
    result = result_for(bpy.context.view_layer.objects.active)
    return [len(result.problems), [[texels.format.name, *texels.size] for texels in result.fitted]]


def main(window):
    cube = bpy.data.objects["Cube"]
    tree = cube.active_material.node_tree
    magic = tree.nodes.new("ShaderNodeTexMagic")
    tree.links.new(magic.outputs["Color"], tree.nodes["Principled BSDF"].inputs["Base Color"])
    yield from window.show_sidebar("OBJECT")
    states = [(yield from shown(window))]
    yield from window.screenshot("unbaked.png")

    with window.in_viewport():
        bpy.ops.liminal64.material_bake()
        bpy.ops.liminal64.lighting_bake()
    cube.active_material.liminal64.texture_format = "CI4"
    states.append((yield from shown(window)))
    yield from window.screenshot("baked.png")

    cube.active_material.liminal64.texture_size = "16"
    states.append((yield from shown(window)))
    return {"states": states, "mode": bpy.context.mode, "scenes": bpy.data.scenes.keys()}
