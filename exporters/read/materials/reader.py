"""Reads each material once, and the data that it takes from a mesh."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path

import bpy
import numpy as np
from bpy.types import Image, Mesh, Object, Scene

from ....addon.materials import BAKED_LIGHT, BAKED_UV
from ....addon.problems import Problem, Severity
from ...model.material import Material
from ...model.pixels import Array
from ..film import Film
from ..unkeyed import is_animated
from . import sequences
from .changes import MOST_FRAMES, MOST_TINTS, MaterialRecorder
from .colors import ColorReader
from .corners import (
    Attribute,
    Computed,
    Coordinates,
    CornerSources,
    Placing,
    Source,
    Swatch,
    compute_alike,
    lacking,
    read_colors,
    read_uvs,
)
from .fast64 import image_names, read_fast64, stored_settings
from .graph import node_trees
from .images import ImageReader
from .ordinary import build_material
from .shaders import Look, read_look
from .sheet import WHOLE, Crop, Picture, Sheet
from .terms import Layer, Term, constant, multiply

_DISAGREEING = "images that lie on it in different ways"
_MOST_CROPS = 192  # in a scene, since each takes up to 4 KB
_STILL = ("FILE", "GENERATED", "TILED")
_PLAIN_SPACES = ("sRGB", "Linear Rec.709", "Non-Color", "Linear", "")


@dataclass
class _Reading:
    """One of Blender's materials, as it was converted."""

    source: bpy.types.Material | None
    light: Source | None
    sources: CornerSources
    gaps: set[str] = field(default_factory=set)
    """What the console cannot compute."""
    swatches: list[Swatch] = field(default_factory=list)
    """The uses of its images, if it may take only parts of them."""


class MaterialReader:
    def __init__(
        self, problems: list[Problem], folder: Path | None = None, film: Film | None = None
    ) -> None:
        """Images with a stale path are sought in `folder`, by default that of the .blend file."""
        if folder is None and bpy.data.filepath:
            folder = Path(bpy.data.filepath).parent
        self._problems = problems
        self._film = film or Film.of(bpy.context.scene)
        self._said: set[str] = set()
        self._images = ImageReader(folder)
        self._materials: dict[tuple[bpy.types.Material | None, bool], Material] = {}
        self._variants: dict[tuple[Material, Crop | None], Material] = {}
        self._readings: dict[Material, _Reading] = {}
        self._recorders: dict[tuple[bpy.types.Material, bool], MaterialRecorder] = {}

    def read(
        self, material: bpy.types.Material | None, obj: Object, mesh: Mesh | None = None
    ) -> Material:
        """Return one instance for each material, and another for meshes with baked lighting.

        `mesh` is what has the material, if not the object's own data. Problems name the object.
        """
        mesh = mesh or (obj.data if isinstance(obj.data, Mesh) else None)
        result = self._read(material, obj, bool(mesh and BAKED_LIGHT in mesh.attributes))
        sources = self._readings[result].sources
        for name in lacking(mesh, sources) if mesh and not result.hand_tuned else ():
            if name == BAKED_UV:
                message = (
                    f'"{obj.name}" has no part in the baked image of material "{result.name}". '
                    "Use Bake Material again, with the object as a mesh in this scene."
                )
            else:
                message = (
                    f'"{obj.name}" has no attribute or UV map "{name}", which its material '
                    f'"{result.name}" reads, so it may look different in the game. Add one.'
                )
            self.warn(message, obj.name)
        return result

    def read_unbaked(self, material: bpy.types.Material | None, obj: Object) -> Material:
        """Return the material as it would be if the object had no baked lighting."""
        return self._read(material, obj, has_light=False)

    def record(
        self, material: bpy.types.Material, user: str, scene: Scene
    ) -> Iterator[MaterialRecorder]:
        """Yield recorders for a material that changes: with baked lighting too, if any mesh has."""
        for has_light in {False, any(BAKED_LIGHT in mesh.attributes for mesh in bpy.data.meshes)}:
            convert = partial(self._convert_now, scene, material, user, self._light(has_light))
            recorder = MaterialRecorder(convert, partial(self._locate, material))
            self._recorders[material, has_light] = recorder
            yield recorder

    def settle_recordings(self) -> None:
        """Let `read` give what was recorded."""
        for (material, has_light), recorder in self._recorders.items():
            reading = replace(self._readings[recorder.richest()], swatches=[])
            if self._changes_corners(reading):
                message = (
                    f'Material "{material.name}" animates a value that the game has to work into '
                    "its vertex colours, so that part of it stands still. Animate a colour of at "
                    "most 1 that multiplies the attribute instead."
                )
                self.warn(message, recorder.richest().user)
            most = MOST_FRAMES if sequences.users_in(material) else MOST_TINTS
            result = recorder.result(reading.sources.coordinates, most)
            self._materials[material, has_light], self._readings[result] = result, reading
            if recorder.variant_count > most:
                message = (
                    f'Material "{material.name}" changes its images, and the game keeps {most} of '
                    f"the {recorder.variant_count} that it goes through, so it changes in steps."
                )
                self.warn(message, result.user, "NOTE")

    def _changes_corners(self, kept: _Reading) -> bool:
        """Say whether the material ever needs other vertex colours than those that are kept."""

        def differs(made: Material, sources: CornerSources) -> bool:
            pairs = [(sources.colors, kept.sources.colors)] * bool(made.lit or sources.colors)
            pairs += [(sources.alphas, kept.sources.alphas)] * bool(sources.alphas)
            return not all(compute_alike(*pair) for pair in pairs)

        return any(
            differs(made, each.sources)
            for made, each in self._readings.items()
            if each.source == kept.source and each.light is kept.light
        )

    def _convert_now(
        self, scene: Scene, material: bpy.types.Material, user: str, light: Source | None
    ) -> Material:
        frame = scene.frame_current
        users = sequences.users_in(material).items()
        self._images.numbers = {image: sequences.number_at(each, frame) for image, each in users}
        return self._convert(material, user, light, WHOLE)

    def _locate(self, material: bpy.types.Material) -> Coordinates | None:
        """Return how the images of an ordinary material lie now."""
        if stored_settings(material) is not None or material.liminal64.baked_image:
            return None
        with suppress(RecursionError):
            look = read_look(material, self._film.output(material), ColorReader(self._images.read))
            layers = filter(
                None, (term.layer for term in (look.diffuse, look.alpha, look.emission))
            )
            return next((layer.placing.coordinates for layer in layers), None)
        return None

    def _light(self, is_baked: bool) -> Source | None:
        exposed = ((np.full(3, self._film.gain / self._film.boost), (Attribute(BAKED_LIGHT),)),)
        return Computed(np.positive, exposed) if is_baked else None

    def swatches(self, material: Material) -> list[Swatch]:
        """Return the uses of its images, or none if it must keep them whole."""
        return self._readings[material].swatches

    def has_colors(self, material: Material) -> bool:
        """Say whether it takes a colour from the mesh."""
        return bool(self._readings[material].sources.colors)

    def cropped(self, whole: Material, crop: Crop) -> Material | None:
        """Return the material with only a part of its images, if there is room for one more."""
        has_room = (whole, crop) in self._variants or len(self._variants) < _MOST_CROPS
        return self._variant(whole, crop) if has_room and crop != WHOLE else None

    def untextured(self, whole: Material) -> Material | None:
        """Return the material with vertex colours for its images, unless that loses something."""
        if whole.texture_format or whole.texture_size:
            return None
        result = self._variant(whole, None)
        return result if self._readings[result].gaps <= self._readings[whole].gaps else None

    def corners(self, mesh: Mesh, material: Material) -> tuple[Array | None, Array | None]:
        """Return UVs and sRGB colours for each loop, or None for what the material does not use."""
        sources = self._readings[material].sources
        uvs = read_uvs(mesh, sources.coordinates) if sources.coordinates else None
        return uvs, read_colors(mesh, sources) if sources.colors or sources.alphas else None

    def warn(self, message: str, user: str, severity: Severity = "WARNING") -> None:
        """Report a problem, unless another user has had it."""
        if message not in self._said:
            self._said.add(message)
            self._problems.append(Problem(severity, message, user))

    def _read(self, material: bpy.types.Material | None, obj: Object, has_light: bool) -> Material:
        material = material and material.original
        if (material, has_light) not in self._materials:
            result = self._convert(material, obj.name, self._light(has_light), WHOLE)
            if result.alpha_threshold and len(result.cycles) == 2:
                message = (
                    f'Material "{result.name}" is cut out in two combiner cycles, so a real '
                    "console shifts its outline by a pixel. To avoid that, take away its "
                    "emission, or in Fast64 its second cycle."
                )
                self.warn(message, obj.name, "NOTE")
            self._materials[material, has_light] = result
        return self._materials[material, has_light]

    def _variant(self, whole: Material, crop: Crop | None) -> Material:
        if (whole, crop) not in self._variants:
            reading = self._readings[whole]
            variant = self._convert(reading.source, whole.user, reading.light, crop)
            self._variants[whole, crop] = variant
        return self._variants[whole, crop]

    def _convert(
        self,
        material: bpy.types.Material | None,
        user: str,
        light: Source | None,
        crop: Crop | None,
    ) -> Material:
        reading = _Reading(material, light, CornerSources())

        def report(predicate: str, severity: Severity = "WARNING") -> None:
            if material and crop == WHOLE:
                self.warn(f'Material "{material.name}" {predicate}', user, severity)

        def find(image: Image | str) -> Sheet | None:
            sheet = self._images.read(image)
            if sheet is None:
                name = image if isinstance(image, str) else image.name
                report(
                    f'is drawn in a plain colour, because its image "{name}" cannot be found or '
                    "read. Put the image beside the scene's file."
                )
            return sheet

        def find_picture(image: Image | str) -> Picture | None:
            return sheet.picture() if (sheet := find(image)) else None

        if material is None:
            result, reading.sources, _ = build_material(
                "Default", Look(constant(0.8 * self._film.boost)), False, light
            )
        elif (settings := stored_settings(material)) is not None:
            result, reading.sources = read_fast64(material.name, settings, find_picture, report)
            if light and result.lit:
                result = replace(result, lit=False)
                reading.sources = replace(reading.sources, colors=(*reading.sources.colors, light))
        else:
            baked = material.liminal64.baked_image
            picture = find_picture(baked) if baked else None
            colors = ColorReader(self._images.read if picture else find, crop)
            result = self._from_nodes(material, reading, colors, picture)
            for predicate, severity in () if picture else _shortfalls(reading.gaps, colors):
                report(predicate, severity)
        result = replace(_overridden(result, material), user=user)
        self._readings[result] = reading
        return result

    def _from_nodes(
        self,
        material: bpy.types.Material,
        reading: _Reading,
        colors: ColorReader,
        baked: Picture | None,
    ) -> Material:
        """Fill in `reading` too."""
        try:
            look = read_look(material, self._film.output(material), colors)
        except RecursionError:
            colors.unsupported["a very long chain of nodes"] = None
            look = Look(constant(np.array(material.diffuse_color)))
        if baked:
            look = _baked_look(look, baked, material.liminal64.use_baked_uv)
        look = replace(look, diffuse=multiply(look.diffuse, constant(self._film.boost)))
        if not look.is_tint:
            look = replace(look, emission=multiply(look.emission, constant(self._film.gain)))
        blends = material.surface_render_method == "BLENDED"
        result, reading.sources, exact = build_material(material.name, look, blends, reading.light)
        if not baked:
            reading.gaps = {*colors.unsupported, *(() if exact else (_DISAGREEING,))}
            reading.swatches = _divisible(material, colors)
        return replace(result, cull_back=material.use_backface_culling)


def _divisible(material: bpy.types.Material, colors: ColorReader) -> list[Swatch]:
    """Images can be taken in parts if they all lie alike, and neither move nor change."""
    swatches = list(dict.fromkeys(each for uses in colors.images.values() for each in uses))
    is_still = all(image.source in _STILL for image in colors.images)
    is_still = is_still and not any(map(is_animated, node_trees(material.node_tree)))
    lie_alike = len({each.placing.coordinates for each in swatches}) == 1
    return swatches if is_still and lie_alike else []


def _shortfalls(gaps: set[str], colors: ColorReader) -> Iterator[tuple[str, Severity]]:
    """Yield what is to be said of an ordinary material."""
    if gaps:
        yield (
            f"uses what the console cannot compute ({', '.join(sorted(gaps))}), so it gets the "
            "closest look. Use Bake Material in the N64 tab.",
            "WARNING",
        )
    elif colors.left_out:
        yield (
            f"uses what the console cannot show ({', '.join(colors.left_out)}), so it looks "
            "plainer. Give it the colour and the alpha that it should have without.",
            "NOTE",
        )
    for image in colors.images:
        space = image.colorspace_settings
        if not (space.is_data or space.name in _PLAIN_SPACES or image.is_float):
            yield (
                f'has the image "{image.name}" in the colour space {space.name}, which the game '
                "does not convert. Save the image as sRGB, or use Bake Material in the N64 tab.",
                "WARNING",
            )
        if image.source == "MOVIE":
            yield f'shows one frame of the movie "{image.name}". Use an image sequence.', "WARNING"
        if image.source == "TILED" and image.is_dirty:
            yield f'lacks the latest paint on the tiles of "{image.name}". Save it.', "WARNING"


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
