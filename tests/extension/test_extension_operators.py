"""What the operators that change a scene have in common."""

import bpy
import pytest

ADDERS = [("player_add", 1), ("portal_pair_add", 2), ("trigger_add", 1)]


def link(block, kind, folder):
    """Replace a new data block with a link to it in another file."""
    path, name = str(folder / "library.blend"), block.name
    bpy.data.libraries.write(path, {block})
    bpy.data.batch_remove([block])
    with bpy.data.libraries.load(path, link=True) as (_, wanted):
        setattr(wanted, kind, [name])
    return getattr(wanted, kind)[0]


@pytest.mark.quick
@pytest.mark.parametrize(("operator", "count"), ADDERS)
def test_new_objects_stay_out_of_a_linked_collection(scene, tmp_path, operator, count):
    scene.collection.children.link(link(bpy.data.collections.new("Kit"), "collections", tmp_path))
    view_layer = bpy.context.view_layer
    view_layer.update()
    view_layer.active_layer_collection = view_layer.layer_collection.children[0]
    assert bpy.context.collection.library
    getattr(bpy.ops.liminal64, operator)()
    assert set(scene.collection.objects) == set(bpy.context.selected_objects)
    assert len(scene.collection.objects) == count


@pytest.mark.parametrize("operator", ["player_add", "portal_pair_add", "walls_add", "walls_remove"])
def test_a_linked_scene_is_refused_with_the_reason(scene, tmp_path, operator):
    bpy.context.window.scene = link(bpy.data.scenes.new("Level"), "scenes", tmp_path)
    with pytest.raises(RuntimeError, match="The scene is linked from another file"):
        getattr(bpy.ops.liminal64, operator)()
    assert not bpy.data.objects


def test_every_operator_that_edits_is_an_undo_step():
    operators = {name: getattr(bpy.ops.liminal64, name) for name in dir(bpy.ops.liminal64)}
    without = {name for name, operator in operators.items() if "UNDO" not in operator.bl_options}
    playing = {"build", "build_cancel", "run", "walk"}
    looking = {"check", "code_open", "compare", "measure", "measure_view"}
    assert without == {*playing, *looking, "example_open"}
