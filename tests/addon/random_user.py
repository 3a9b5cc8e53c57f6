"""A user who edits at random, in a file with two scenes, linked data and library overrides.

test_lost_work.py runs this in a process of its own, since what goes wrong here is a crash:

    python random_user.py ARCHIVE FOLDER ACTIONS SEED...
"""

import random
import sys
from pathlib import Path

import bpy

from support.build import activate, add, add_box, add_camera, override
from support.install import MODULE, install

OURS = bpy.ops.liminal64
KINDS = ("COPY_OBJECT", "RELATIVE_OFFSET", "COPY_CAMERA", "LOOK_AT")


def make_library(path):
    """Save the collection Kit, with a pair of portals and a Relative Offset."""
    bpy.ops.wm.read_homefile(use_empty=True, use_factory_startup=True)
    OURS.portal_pair_add()
    add_box("Arm", location=(3, 0, 0))
    activate(add_box("Hand", location=(4, 0, 1)))
    OURS.constraint_add(type="RELATIVE_OFFSET", target="Arm")
    kit = bpy.data.collections.new("Kit")
    for obj in bpy.context.scene.objects:
        kit.objects.link(obj)
    bpy.context.scene.collection.children.link(kit)
    bpy.ops.wm.save_as_mainfile(filepath=str(path))
    bpy.ops.wm.read_homefile(use_empty=True, use_factory_startup=True)


def link_kit(path):
    with bpy.data.libraries.load(str(path), link=True) as (_, linked):
        linked.collections = ["Kit"]
    return linked.collections[0]


def add_body(asleep=False):
    activate(add_box("Body"))
    bpy.ops.rigidbody.object_add()
    body = bpy.context.object.rigid_body
    body.use_deactivation = body.use_start_deactivated = asleep


def start(folder):
    make_library(folder / "library.blend")
    kit = link_kit(folder / "library.blend")
    override(kit)
    second = bpy.data.scenes.new("Second")
    second.collection.children.link(kit)
    for scene in bpy.data.scenes:
        bpy.context.window.scene = scene
        add_camera(clip_end=20)
        add_body()


def settings_of(value):
    """Every value under a settings group, with data blocks by name."""
    if isinstance(value, bpy.types.ID):
        return value.name_full
    if isinstance(value, bpy.types.PropertyGroup):
        names = (each.identifier for each in value.bl_rna.properties[1:])
        # Saving stamps the version, and a handler notes the last known names.
        kept = (name for name in names if name != "version" and not name.endswith("_name"))
        return {name: settings_of(getattr(value, name)) for name in kept}
    if isinstance(value, str | set) or not hasattr(value, "__len__"):
        return value
    return [settings_of(each) for each in value]


def work():
    """All that the user would miss."""
    found = {}
    for scene in bpy.data.scenes:
        found[scene.name] = settings_of(scene.liminal64)
        for obj in scene.objects:
            acting = (each for each in obj.constraints if not each.mute)
            stack = [(each.type, settings_of(getattr(each, "target", None))) for each in acting]
            found[scene.name, obj.name_full] = settings_of(obj.liminal64), stack, not obj.rigid_body
    return found


def settle():
    """Let the handlers see each scene, as they do when the user looks at it."""
    window = bpy.context.window
    for scene in sorted(bpy.data.scenes, key=lambda scene: scene == window.scene):
        window.scene = scene
        scene.frame_set(1)
        bpy.context.view_layer.update()


def reopen(path):
    settle()
    bpy.ops.wm.save_as_mainfile(filepath=str(path))
    before = work()
    bpy.ops.wm.open_mainfile(filepath=str(path))
    settle()
    after = work()
    for key in before.keys() | after.keys():
        assert before.get(key) == after.get(key), f"{key}:\n{before.get(key)}\n{after.get(key)}"


def press(operator, **properties):
    """A button that is greyed out does nothing, and one that refuses says why."""
    try:
        if operator.poll():
            operator(**properties)
    except RuntimeError as error:
        assert "Traceback" not in str(error), error


def edits(rng, scene, obj, other):
    """What the user can do next, with `obj` active and `other` selected too."""
    own = obj if not obj.library else add("Empty")
    walls, camera = scene.liminal64.walls, scene.camera or own
    return {
        "add walls": lambda: press(OURS.walls_add),
        "remove walls": lambda: press(OURS.walls_remove),
        "switch a wall": lambda: setattr(walls, "faces", walls.faces ^ {"TOP"}),
        "switch waking": lambda: setattr(walls, "wake", not walls.wake),
        "key the camera": lambda: camera.keyframe_insert("location", frame=rng.randint(1, 9)),
        "add a camera": lambda: add_camera((rng.uniform(-2, 2), -6, 0), clip_end=20),
        "add a body": lambda: add_body(asleep=rng.random() < 0.5),
        "add a player": lambda: press(OURS.player_add),
        "add portals": lambda: press(OURS.portal_pair_add),
        "link": lambda: press(OURS.portal_link),
        "unlink": lambda: press(OURS.portal_unlink),
        "widen": lambda: setattr(own.liminal64.portal, "width", rng.randint(1, 4)),
        "constrain": lambda: press(OURS.constraint_add, type=rng.choice(KINDS), target=other.name),
        "release": lambda: press(OURS.constraint_remove),
        "reorder": lambda: press(OURS.constraint_move, direction="UP"),
        "tag": lambda: setattr(own.liminal64, "tags", rng.choice(("a", "b, c"))),
        "move": lambda: setattr(own, "location", [rng.uniform(-2, 2) for _ in range(3)]),
        "duplicate": lambda: press(bpy.ops.object.duplicate),
        "delete": lambda: press(bpy.ops.object.delete),
        "check": lambda: press(OURS.check),
        "play": lambda: [scene.frame_set(frame) for frame in range(1, rng.randint(3, 6))],
        "switch scene": lambda: setattr(bpy.context.window, "scene", rng.choice(bpy.data.scenes)),
    }


def act(rng):
    chance = rng.random()
    if chance < 0.2:
        print("undo" if chance < 0.14 else "redo", flush=True)
        press(bpy.ops.ed.undo if chance < 0.14 else bpy.ops.ed.redo)
    else:
        visible = sorted(bpy.context.selectable_objects, key=lambda obj: obj.name_full)
        obj, other = rng.choices(visible or [add("Empty")], k=2)
        activate(obj, other)
        name, edit = rng.choice(list(edits(rng, bpy.context.scene, obj, other).items()))
        print(name, obj.name_full, other.name_full, flush=True)
        edit()
        bpy.ops.ed.undo_push()  # before the handlers run, as in a window
    bpy.context.view_layer.update()


def main(archive, folder, actions, *seeds):
    install(archive)
    for seed in seeds:
        print("seed", seed, flush=True)
        rng = random.Random(seed)
        start(Path(folder))
        for _ in range(2):
            bpy.ops.ed.undo_push()
            for _ in range(int(actions) // 2):
                act(rng)
            reopen(Path(folder, "level.blend"))
    bpy.ops.preferences.addon_disable(module=MODULE)
    print("nothing was lost", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
