"""A script that exports and copies a level in turn. It has bodies, and keyed visibility."""

import sys

import bpy

from support.build import add_box, add_camera, glow
from support.install import MODULE, install


def main(archive, kind):
    install(archive)
    bpy.ops.wm.read_homefile(use_empty=True)
    level = bpy.context.scene
    level.liminal64.is_level = True
    add_camera((0, -8, 0))
    ghost = add_box("Ghost", material=glow((1, 0, 0)))
    for frame, ghost.hide_viewport in ((5, False), (1, True)):
        ghost.keyframe_insert("hide_viewport", frame=frame)
    for x in range(6):
        bpy.ops.mesh.primitive_cube_add(location=(3 * x, 4, 0))
        bpy.ops.rigidbody.object_add()
    for _ in range(3):
        bpy.ops.liminal64.check()
        bpy.ops.scene.new(type=kind)
        bpy.context.window.scene = level
        bpy.context.view_layer.update()
    assert all(each.rigidbody_world.enabled for each in bpy.data.scenes)
    bpy.ops.wm.read_homefile(use_empty=True)
    bpy.ops.preferences.addon_disable(module=MODULE)
    print("nothing was lost", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
