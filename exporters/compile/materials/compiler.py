"""Turns materials into the records and texels of scene.l64."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ....addon.problems import Problem
from ...format.materials import MATERIALS, MaterialFlag
from ...format.schema import NONE
from ...model.material import (
    ALPHA_SLOTS,
    COLOR_SLOTS,
    Formula,
    Input,
    Material,
    Texture,
    reads_alpha,
)
from ...model.pixels import Array
from .store import TextureStore
from .texels import Texels
from .textures import TextureFitter
from .tiles import Mapping, place_tiles


@dataclass(frozen=True)
class CompiledMaterials:
    records: Array
    mappings: list[Mapping | None]
    """One for each material, and None if it has no texture."""
    textures: TextureStore


def compile_materials(
    materials: Sequence[Material], fog: bool, problems: list[Problem]
) -> CompiledMaterials:
    fitter, store = TextureFitter(), TextureStore()
    table = np.zeros(len(materials), MATERIALS.dtype)
    table["tiles"]["texture"] = NONE
    mappings: list[Mapping | None] = [None] * len(materials)
    scaled: set[str] = set()  # an image may be fitted in several parts
    originals = {v: n for n, m in enumerate(materials) if m.changes for v in m.changes.variants}
    for index, material in enumerate(materials):
        record = table[index]
        _fill(record, material, fog and _takes_fog(material, problems))
        if material.textures:
            fitted = fitter.fit(material)
            shared = mappings[originals[material]] if material in originals else None
            tiles, mappings[index] = place_tiles(material, fitted, shared)
            for slot, texture in enumerate(material.textures):
                if fitted[slot] not in store and texture.name not in scaled:
                    notes = _resizing(material, texture, fitted[slot])
                    problems += notes
                    scaled.update(texture.name for _ in notes)
                tiles["texture"][slot] = store.add(texture.name, fitted[slot])
            record["tiles"][: len(tiles)] = tiles
    return CompiledMaterials(table, mappings, store)


def _fill(record: np.void, material: Material, fog: bool) -> None:
    flags = {
        MaterialFlag.LIT: material.lit,
        MaterialFlag.CULL_BACK: material.cull_back,
        MaterialFlag.CULL_FRONT: material.cull_front,
        MaterialFlag.TWO_CYCLES: len(material.cycles) == 2,
        MaterialFlag.NEAREST: material.nearest,
        MaterialFlag.CLIP: material.alpha_threshold > 0,
        MaterialFlag.BLEND: material.blended,
        MaterialFlag.FOG: fog,
        MaterialFlag.DECAL: material.decal,
        MaterialFlag.SPHERE_MAP: material.sphere_map,
        MaterialFlag.LAYER_1: material.layer & 1,
        MaterialFlag.LAYER_2: material.layer & 2,
    }
    record["flags"] = sum(flag for flag, is_set in flags.items() if is_set)
    for index, cycle in enumerate(material.cycles):
        record["color"][index] = _formula(cycle.color, COLOR_SLOTS)
        record["alpha"][index] = _formula(cycle.alpha, ALPHA_SLOTS)
    record["primitive"] = int.from_bytes(bytes(material.primitive))
    record["environment"] = int.from_bytes(bytes(material.environment))
    record["alpha_threshold"], record["fraction"] = material.alpha_threshold, material.fraction


def _formula(formula: Formula, slots: tuple[tuple[Input | None, ...], ...]) -> int:
    return int.from_bytes(slot.index(each) for slot, each in zip(slots, formula, strict=True))


def _takes_fog(material: Material, problems: list[Problem]) -> bool:
    if reads_alpha(material.cycles, Input.SHADE):
        message = (
            f'Material "{material.name}" fades away in fog, because it uses vertex alpha, where '
            "the console keeps the fog. For it to take the fog's colour, use an image's alpha."
        )
        problems.append(Problem("NOTE", message, material.user))
        return False
    return material.takes_fog


def _resizing(material: Material, texture: Texture, texels: Texels) -> list[Problem]:
    if texels.size == texture.source_size:
        return []
    before, after = ("{}x{}".format(*size) for size in (texture.source_size, texels.size))
    message = (
        f'Image "{texture.name}" of material "{material.name}" is {before}, and becomes {after} '
        f"{texels.format.name} to fit the console's texture memory."
    )
    return [Problem("NOTE", message, material.user)]
