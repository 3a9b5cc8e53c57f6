"""What the operators share."""

from bpy.types import Collection, Context, Object, Operator

from ..addon.library import is_local


class EditOperator(Operator):
    """One undo step, with a button that says why it is disabled."""

    bl_options = {"REGISTER", "UNDO"}
    needs_object_mode = True

    @classmethod
    def obstacle(cls, context: Context) -> str | None:
        """Say why the operator cannot run, apart from the mode."""
        return None

    @classmethod
    def poll(cls, context: Context) -> bool:
        wrong_mode = cls.needs_object_mode and context.mode != "OBJECT"
        reason = "Switch to Object Mode" if wrong_mode else cls.obstacle(context)
        if reason:
            cls.poll_message_set(reason)
        return not reason


def fail(operator: Operator, error: object) -> set[str]:
    operator.report({"ERROR"}, str(error))
    return {"CANCELLED"}


def scene_obstacle(context: Context) -> str | None:
    """Say why no object can be added to the scene, or deleted from it."""
    return None if is_local(context.scene) else "The scene is linked from another file"


def collection_to_add_to(context: Context) -> Collection:
    """Return the active collection, or the scene's own if that comes from a library."""
    active = context.collection
    return active if is_local(active) else context.scene.collection


def select_only(context: Context, active: Object, *others: Object) -> None:
    for obj in context.selected_objects:
        obj.select_set(False)
    for obj in (active, *others):
        obj.select_set(True)
    context.view_layer.objects.active = active
