"""Operators that bake materials and lighting."""

from bpy.types import Context, Object

from ..addon.library import is_local
from ..addon.materials import BAKED_LIGHT
from ..addon.portals.query import is_portal
from ..addon.problems import LiminalError
from ..exporters.bake.lighting import bake_lighting, clear_lighting, obstacle
from ..exporters.bake.material import bake_material
from ..exporters.read.film import Film
from ..exporters.read.materials.fast64 import stored_settings
from .common import EditOperator, fail


class _Bake(EditOperator):
    def execute(self, context: Context) -> set[str]:
        try:
            self.run(context)
        except LiminalError as error:
            return fail(self, error)
        return {"FINISHED"}


class LIMINAL64_OT_material_bake(_Bake):
    """Bake the active material's nodes into an image for the console. The nodes stay as they are"""

    bl_idname = "liminal64.material_bake"
    bl_label = "Bake Material"

    @classmethod
    def obstacle(cls, context: Context) -> str | None:
        material = context.object and context.object.active_material
        if not material:
            return "The active object has no material"
        if stored_settings(material) is not None:
            return "A Fast64 material needs no baking"
        if not is_local(material):
            return "The material is linked from another file. Make it local"
        surface = Film.of(context.scene).surface(material)
        return None if surface and surface.source().kind else "The material has no nodes to bake"

    def run(self, context: Context) -> None:
        material = context.object.active_material
        bake_material(context.scene, material)
        self.report({"INFO"}, f'Baked "{material.name}"')


class LIMINAL64_OT_lighting_bake(_Bake):
    """Bake light and shadow into the selected meshes' vertex colours, in place of the lamps"""

    bl_idname = "liminal64.lighting_bake"
    bl_label = "Bake Lighting"

    @classmethod
    def obstacle(cls, context: Context) -> str | None:
        return None if _rendered_meshes(context) else "Select the meshes to bake"

    def run(self, context: Context) -> None:
        obstacles = {obj: obstacle(obj) for obj in _rendered_meshes(context)}
        objects = [obj for obj, reason in obstacles.items() if not reason]
        reasons = [reason for reason in obstacles.values() if reason]
        if not objects:
            raise LiminalError(reasons[0])
        bake_lighting(context.scene, objects)
        done = f"Baked the lighting of {_counted(objects)}"
        if reasons:
            self.report({"WARNING"}, f"{done}, and left out {len(reasons)}. {reasons[0]}")
        else:
            self.report({"INFO"}, done)


class LIMINAL64_OT_lighting_clear(_Bake):
    """Remove the selected meshes' baked lighting, so that the lamps light them again"""

    bl_idname = "liminal64.lighting_clear"
    bl_label = "Clear Baked Lighting"

    @classmethod
    def obstacle(cls, context: Context) -> str | None:
        return None if _baked_meshes(context) else "No selected mesh has baked lighting"

    def run(self, context: Context) -> None:
        objects = _baked_meshes(context)
        for obj in objects:
            clear_lighting(obj)
        self.report({"INFO"}, f"Cleared the lighting of {_counted(objects)}")


def _rendered_meshes(context: Context) -> list[Object]:
    meshes = (obj for obj in context.selected_objects if obj.type == "MESH")
    return [obj for obj in meshes if obj.data.polygons and not (obj.hide_render or is_portal(obj))]


def _baked_meshes(context: Context) -> list[Object]:
    meshes = (obj for obj in context.selected_objects if obj.type == "MESH")
    return [obj for obj in meshes if is_local(obj.data) and BAKED_LIGHT in obj.data.attributes]


def _counted(objects: list[Object]) -> str:
    return f'"{objects[0].name}"' if len(objects) == 1 else f"{len(objects)} meshes"


CLASSES = (LIMINAL64_OT_material_bake, LIMINAL64_OT_lighting_bake, LIMINAL64_OT_lighting_clear)
