"""The operator that adds a working piece of a game."""

from bpy.props import EnumProperty
from bpy.types import Context

from ..addon.pieces.builder import Builder
from ..addon.pieces.recipes import PIECES
from .common import EditOperator, collection_to_add_to, scene_obstacle, select_only
from .pages import open_page


class LIMINAL64_OT_piece_add(EditOperator):
    """Add a working piece at the 3D cursor, made of objects and rules that you can change"""

    bl_idname = "liminal64.piece_add"
    bl_label = "Add Piece"

    type: EnumProperty(
        name="Piece",
        description="Which piece to add",
        items=[
            (name, piece.label, piece.description, piece.icon, number)
            for number, (name, piece) in enumerate(PIECES.items())
        ],
    )

    @classmethod
    def obstacle(cls, context: Context) -> str | None:
        return scene_obstacle(context)

    def execute(self, context: Context) -> set[str]:
        origin = context.scene.cursor.location.copy()
        builder = Builder(context.view_layer, collection_to_add_to(context), origin)
        shown = PIECES[self.type].recipe(builder)
        select_only(context, shown, *builder.objects)
        open_page(context, "RULES")
        return {"FINISHED"}


CLASSES = (LIMINAL64_OT_piece_add,)
