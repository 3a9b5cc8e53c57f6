"""Reads each material once, and the data that it takes from a mesh."""

from dataclasses import replace
from pathlib import Path

import bpy
import numpy as np
from bpy.types import Image, Mesh, Object

from ....addon.materials import BAKED_LIGHT, BAKED_UV
from ....addon.problems import Problem
from ...model.material import Material
from ...model.pixels import Array
from .colors import ColorReader
from .corners import Attribute, Coordinates, CornerSources, read_colors, read_uvs
from .fast64 import image_names, read_fast64, stored_settings
from .images import ImageReader, Picture
from .ordinary import build_material
from .shaders import Look, read_look
from .terms import Layer, Placing, Term, constant


class MaterialReader:
    def __init__(self, problems: list[Problem], folder: Path | None = None) -> None:
        """Images with a stale path are sought in `folder`, by default that of the .blend file."""
        if folder is None and bpy.data.filepath:
            folder = Path(bpy.data.filepath).parent
        self._problems = problems
        self._said: set[str] = set()
        self._images = ImageReader(folder)
        self._materials: dict[tuple[bpy.types.Material | None, bool], Material] = {}
        self._sources: dict[Material, CornerSources] = {}

    def read(
        self, material: bpy.types.Material | None, obj: Object, mesh: Mesh | None = None
    ) -> Material:
        """Return one instance for each material, and another for meshes with baked lighting.

        `mesh` is what has the material, if not the object's own data. Problems name the object.
        """
        mesh = mesh or (obj.data if isinstance(obj.data, Mesh) else None)
        result = self._read(material, obj, bool(mesh and BAKED_LIGHT in mesh.attributes))
        coordinates = self._sources[result].coordinates
        wants_baked_uvs = coordinates and coordinates.uv_map == BAKED_UV
        if mesh and wants_baked_uvs and BAKED_UV not in mesh.uv_layers:
            self._warn(
                f'"{obj.name}" has no part in the baked image of material "{result.name}". '
                "Use Bake Material again, with the object as a mesh in this scene.",
                obj.name,
            )
        return result

    def read_unbaked(self, material: bpy.types.Material | None, obj: Object) -> Material:
        """Return the material as it would be if the object had no baked lighting."""
        return self._read(material, obj, has_light=False)

    def _read(self, material: bpy.types.Material | None, obj: Object, has_light: bool) -> Material:
        material = material and material.original
        if (material, has_light) not in self._materials:
            light = Attribute(BAKED_LIGHT) if has_light else None
            result, sources = self._convert(material, obj.name, light)
            result = replace(_overridden(result, material), user=obj.name)
            if result.alpha_threshold and len(result.cycles) == 2:
                message = (
                    f'Material "{result.name}" is cut out in two combiner cycles, so a real '
                    "console shifts its outline by a pixel. To avoid that, take away its "
                    "emission, or in Fast64 its second cycle."
                )
                self._problems.append(Problem("NOTE", message, obj.name))
            self._materials[material, has_light], self._sources[result] = result, sources
        return self._materials[material, has_light]

    def corners(self, mesh: Mesh, material: Material) -> tuple[Array | None, Array | None]:
        """Return UVs and sRGB colours for each loop, or None for what the material does not use."""
        sources = self._sources[material]
        uvs = read_uvs(mesh, sources.coordinates) if sources.coordinates else None
        return uvs, read_colors(mesh, sources) if sources.colors or sources.alphas else None

    def _warn(self, message: str, user: str) -> None:
        if message not in self._said:
            self._said.add(message)
            self._problems.append(Problem("WARNING", message, user))

    def _convert(
        self, material: bpy.types.Material | None, user: str, light: Attribute | None
    ) -> tuple[Material, CornerSources]:
        if material is None:
            return build_material("Default", Look(constant(0.8)), False, light)[:2]

        def warn(predicate: str) -> None:
            self._warn(f'Material "{material.name}" {predicate}', user)

        def find(image: Image | str) -> Picture | None:
            picture = self._images.read(image)
            if picture is None:
                name = image if isinstance(image, str) else image.name
                warn(
                    f'is drawn in a plain colour, because its image "{name}" cannot be found or '
                    "read. Put the image beside the scene's file."
                )
            return picture

        if (settings := stored_settings(material)) is not None:
            result, sources = read_fast64(material.name, settings, find, warn)
            if light and result.lit:
                return replace(result, lit=False), replace(sources, colors=(*sources.colors, light))
            return result, sources

        baked = material.liminal64.baked_image
        picture = find(baked) if baked else None
        colors = ColorReader(self._images.read if picture else find)
        try:
            look = read_look(material, colors)
        except RecursionError:
            colors.unsupported["a very long chain of nodes"] = None
            look = Look(constant(np.array(material.diffuse_color)))
        if picture:
            look = _baked_look(look, picture, material.liminal64.use_baked_uv)
        blends = material.surface_render_method == "BLENDED"
        result, sources, exact = build_material(material.name, look, blends, light)
        if not picture and (colors.unsupported or not exact):
            what = ", ".join(colors.unsupported) or "images that lie on it in different ways"
            warn(
                f"uses what the console cannot compute ({what}), so it gets the closest look. "
                "Use Bake Material in the N64 tab."
            )
        return replace(result, cull_back=material.use_backface_culling), sources


def open_named_images(folder: Path) -> None:
    """Open the images that Fast64 materials from a glTF file in `folder` know only by name."""
    images = ImageReader(folder)
    for settings in map(stored_settings, bpy.data.materials):
        for name in image_names(settings or {}):
            images.open(name)


def _baked_look(look: Look, picture: Picture, has_own_uvs: bool) -> Look:
    """The bake holds the sum of diffuse and emitted colour. It is lit if any of that is diffuse."""
    coordinates = Coordinates("UV", BAKED_UV if has_own_uvs else "")
    placing = Placing(coordinates, ("EXTEND" if has_own_uvs else "REPEAT",) * 2, nearest=False)
    layer = Layer(picture.name, picture.size, placing, picture.cutout[..., :3])
    color, alpha = Term(np.ones(3), layer), constant(1)
    if picture.cutout[..., 3].min() < 1:
        alpha = Term(np.ones(3), replace(layer, values=picture.cutout[..., [3, 3, 3]]))
    if look.diffuse.equals(0):
        return Look(emission=color, alpha=alpha)
    return Look(diffuse=color, alpha=alpha)


def _overridden(result: Material, material: bpy.types.Material | None) -> Material:
    if material is None:
        return result
    settings = material.liminal64
    return replace(
        result,
        takes_fog=settings.use_fog,
        texture_format=None if settings.texture_format == "AUTO" else settings.texture_format,
        texture_size=None if settings.texture_size == "AUTO" else int(settings.texture_size),
    )
