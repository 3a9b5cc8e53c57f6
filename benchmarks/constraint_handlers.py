"""CPU time that the constraints' handlers add to an edit, in a scene of 5,000 objects."""

import statistics

import bpy

from liminal64.addon.constraints.graph import problems
from support.build import activate, add, add_camera
from support.handler_timing import timed, timed_steps

OBJECTS, OWNERS, REPEATS = 5000, 256, 21


def main() -> None:
    scene, view_layer = bpy.context.scene, bpy.context.view_layer
    add_camera()
    target, bystander, *rest = (add(f"Object {number}") for number in range(OBJECTS))
    activate(*rest[:OWNERS])
    bpy.ops.liminal64.constraint_add(type="RELATIVE_OFFSET", target=target.name)
    view_layer.update()

    spent = []

    edits = {
        "move an unrelated object": lambda n: setattr(bystander, "location", (n, 0, 0)),
        "select an unrelated object": lambda n: bystander.select_set(n % 2 == 0),
        "add an object": lambda n: add("New"),
        "change frame": lambda n: scene.frame_set(n),
        "move one owner": lambda n: setattr(rest[0], "location", (n, 0, 0)),
        f"move the target of all {OWNERS}": lambda n: setattr(target, "location", (n, 0, 0)),
        "find every problem": lambda n: timed(problems, spent)(scene, view_layer),
    }
    print(f"Blender {bpy.app.version_string}, {OBJECTS} objects, {OWNERS} Relative Offsets")
    for name, edit in edits.items():
        samples = []
        for repeat in range(REPEATS):
            spent.clear()
            with timed_steps("constraints", spent):
                edit(repeat)
                view_layer.update()
            samples.append(sum(spent))
        print(f"{name:32}{statistics.median(samples) * 1000:8.2f} ms")
