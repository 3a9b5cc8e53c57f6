"""Compiles a whole scene to the sections of its file."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from ...addon.problems import Problem
from ..format.constants import MAX_MATERIALS
from ..format.objects import SETTINGS, SceneFlag
from ..model.material import Material
from ..model.scene import Array, Mesh, Object, Scene
from .changes import ChangeCompiler, with_variants
from .faces.arrange import arrange, economize
from .hud.compiler import compile_hud
from .materials.compiler import CompiledMaterials, compile_materials
from .meshes import detail
from .meshes.compiler import CompiledMesh, MeshCompiler, mesh_sections
from .objects import lights
from .objects.compiler import ObjectCompiler
from .physics.compiler import compile_physics
from .rigs.compiler import RigCompiler
from .rooms.compiler import compile_rooms
from .rules import RuleCompiler
from .sounds import compile_sounds
from .text import Text


@dataclass(frozen=True)
class CompiledScene:
    sections: dict[str, Array]
    meshes: dict[Mesh, CompiledMesh]
    materials: CompiledMaterials
    has_extras: bool
    """It would be smaller if it were frugal."""


def _lit_surfaces(scene: Scene) -> Array:
    has_lamps = any(obj.light and not obj.light.is_sun for obj in scene.objects)
    materials = (each.material for mesh in scene.mesh_users() for each in mesh.surfaces)
    is_fitted = has_lamps or any(each.lit and not each.hand_tuned for each in materials)
    return lights.surface_samples(scene.objects if is_fitted else [])


def _fit_lights(scene: Scene, surfaces: Array) -> dict[Object, lights.FittedLight]:
    return {
        obj: lights.fit(obj.light, obj.world, scene.ambient, surfaces)
        for obj in scene.objects
        if obj.light
    }


def _settings(scene: Scene, text: Text, camera: int) -> Array:
    row = {
        "title": text.add(scene.title),
        "flags": scene.loops * SceneFlag.LOOPS | scene.clears * SceneFlag.CLEARS,
        "camera": camera,
        "background": lights.pack_color(scene.background),
        "ambient": lights.pack_color(scene.ambient),
        "spare_objects": scene.spare_objects,
        "spare_constraints": scene.spare_objects,
        "portal_depth": scene.portal_depth,
        "portal_views": scene.portal_views,
        "portal_color": lights.pack_color(scene.portal_color),
        "frames_per_second": scene.frames_per_second,
        "frame_count": scene.frame_count,
        "fog_start": scene.fog_start,
        "history": scene.history,
    }
    return SETTINGS.table([row])


def _materials_of(meshes: Iterable[Mesh]) -> list[Material]:
    used = dict.fromkeys(each.material for mesh in meshes for each in mesh.surfaces)
    return with_variants(list(used))


def compile_scene(scene: Scene, problems: list[Problem]) -> CompiledScene:
    """Compile a scene that `checks` has passed."""
    users = scene.mesh_users()
    drawn = arrange(scene)
    if len(materials := _materials_of(drawn.values())) > MAX_MATERIALS:
        problems.append(economize(scene))
        drawn = arrange(scene)
        materials = _materials_of(drawn.values())
    compiled_materials = compile_materials(materials, scene.fog_start > 0, problems)
    surfaces = _lit_surfaces(scene)
    fitted = _fit_lights(scene, surfaces)
    lamps = [(*obj.world[:3, 3], r) for obj, (_, r) in fitted.items() if r and not obj.hidden]
    lighting = detail.Lighting(
        np.array(lamps).reshape(-1, 4),
        scene.fog_start,
        np.array([material.lit for material in materials], bool),
        np.array([material.hand_tuned for material in materials], bool),
    )
    numbers = {material: number for number, material in enumerate(materials)}
    compiler = MeshCompiler(numbers, compiled_materials, lighting, problems)
    rigs = RigCompiler(scene)
    meshes = {
        m: rigs.compile_skin(drawn[m], users[m][0].selectable_name, compiler)
        for m in users
        if m.skin
    }
    meshes |= {m: compiler.compile(drawn[m], objects) for m, objects in users.items() if not m.skin}
    mesh_numbers = {mesh: number for number, mesh in enumerate(meshes)}

    text = Text()
    objects = ObjectCompiler(scene, text, rigs.posing)
    changes = ChangeCompiler(scene, objects.add_tracks)
    changes.add_materials(materials, compiled_materials)
    changes.add_lights(surfaces)
    physics = compile_physics(scene, text, problems)
    sections = {
        "SCEN": _settings(scene, text, objects.number_of(scene.camera)),
        **objects.sections(mesh_numbers, fitted),
        **mesh_sections(list(meshes.values())),
        "MATL": compiled_materials.records,
        **compile_hud(scene, compiled_materials.textures, text, problems),
        **compiled_materials.textures.sections(),
        **physics,
        **changes.sections(),
        **rigs.sections(objects.number_of),
        **compile_rooms(scene, meshes),
        **RuleCompiler(scene, text, objects.number_of).sections(),
        **compile_sounds(scene, text),
        "TEXT": np.frombuffer(bytes(text.data), np.uint8),
    }
    return CompiledScene(sections, meshes, compiled_materials, materials != _materials_of(users))
