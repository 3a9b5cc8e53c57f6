"""CPU time that the constraints' handlers add to an edit, in a scene of 5,000 objects."""

import statistics
import time

import bpy

from liminal64.addon.constraints.graph import problems
from support.build import activate, add, add_camera

OBJECTS, OWNERS, REPEATS = 5000, 256, 21


def main() -> None:
    scene, view_layer = bpy.context.scene, bpy.context.view_layer
    add_camera()
    target, bystander, *rest = (add(f"Object {number}") for number in range(OBJECTS))
    activate(*rest[:OWNERS])
    bpy.ops.liminal64.constraint_add(type="RELATIVE_OFFSET", target=target.name)
    view_layer.update()

    spent = []

    def timed(handler):
        def call(scene, depsgraph):
            start = time.thread_time()
            handler(scene, depsgraph)
            spent.append(time.thread_time() - start)

        return call

    lists = (bpy.app.handlers.depsgraph_update_post, bpy.app.handlers.frame_change_pre)
    originals = [handlers[:] for handlers in lists]
    for handlers in lists:
        handlers[:] = [timed(each) for each in handlers if ".constraints." in each.__module__]

    edits = {
        "move an unrelated object": lambda n: setattr(bystander, "location", (n, 0, 0)),
        "select an unrelated object": lambda n: bystander.select_set(n % 2 == 0),
        "add an object": lambda n: add("New"),
        "change frame": lambda n: scene.frame_set(n),
        "move one owner": lambda n: setattr(rest[0], "location", (n, 0, 0)),
        f"move the target of all {OWNERS}": lambda n: setattr(target, "location", (n, 0, 0)),
        "find every problem": lambda n: timed(problems)(scene, view_layer),
    }
    print(f"Blender {bpy.app.version_string}, {OBJECTS} objects, {OWNERS} Relative Offsets")
    for name, edit in edits.items():
        samples = []
        for repeat in range(REPEATS):
            spent.clear()
            edit(repeat)
            view_layer.update()
            samples.append(sum(spent))
        print(f"{name:32}{statistics.median(samples) * 1000:8.2f} ms")

    for handlers, original in zip(lists, originals, strict=True):
        handlers[:] = original
