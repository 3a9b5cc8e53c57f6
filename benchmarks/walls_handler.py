"""CPU time that the walls' handlers add to an edit or a frame, in a small scene and a large one."""

import statistics

import bpy

from support.build import add, add_box, add_camera
from support.handler_timing import timed_steps

SIZES, REPEATS = (10, 5000), 101


def measure(size):
    """Return the median milliseconds by edit, for `size` objects of which a tenth are bodies."""
    bpy.ops.wm.read_homefile(use_empty=True, use_factory_startup=True)
    scene, camera, mesh = bpy.context.scene, add_camera(), add_box("Box").data
    bpy.ops.liminal64.walls_add()
    *others, bystander = (add(f"Box {n}", mesh, location=(2 * n, 0, 0)) for n in range(size - 2))
    for body in others[: size // 10]:
        scene.rigidbody_world.collection.objects.link(body)
        body.rigid_body.type = "PASSIVE"

    spent, depsgraph = [], bpy.context.evaluated_depsgraph_get()

    def median(edit):
        samples = []
        for repeat in range(1, REPEATS + 1):
            spent.clear()
            with timed_steps("walls", spent):
                edit(repeat)
                bpy.context.view_layer.update()
            samples.append(sum(spent))
        return statistics.median(samples) * 1000

    def again(_):
        """The same work as for an unrelated edit, but Blender has not emptied the CPU's caches."""
        for _ in range(2):
            spent.clear()
            bpy.app.handlers.depsgraph_update_post[0](scene, depsgraph)

    results = {
        "move an unrelated object": median(lambda n: setattr(bystander, "location", (n, 0, 0))),
        "the same, with warm caches": median(again),
        "move the camera": median(lambda n: setattr(camera, "location", (n, n, n))),
        "next frame, still camera": median(scene.frame_set),
    }
    for frame in (1, REPEATS):
        camera.location.x = frame
        camera.keyframe_insert("location", frame=frame)
    return results | {"next frame, animated camera": median(scene.frame_set)}


def main():
    columns = [measure(size) for size in SIZES]
    print(f"{'Blender ' + bpy.app.version_string:30}", *(f"{n:7} objects" for n in SIZES))
    for name in columns[0]:
        print(f"{name:30}", *(f"{column[name]:12.3f} ms" for column in columns))
