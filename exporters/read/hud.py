"""Reads the font's characters and the pictures that the rules show."""

import os
import re
from dataclasses import replace

import bpy

from ...addon.levels import view_layer_of
from ...addon.problems import Problem
from ...addon.rules.level import Level
from ...addon.rules.variables import PLACEHOLDER, canonical
from ..format.constants import SAFE_MARGIN, SCREEN_HEIGHT, SCREEN_WIDTH
from ..format.rules import ActionType
from ..model import typography
from ..model.hud import Font, Picture
from ..model.pixels import resize
from ..model.rules import Action
from ..model.scene import Scene
from .fonts import read_outlines
from .materials.image_pixels import linear_pixels

_DIGITS = "-0123456789"
_CROP_UNNOTICED = 0.05


class PictureReader:
    def __init__(self, problems: list[Problem]) -> None:
        self._problems = problems
        self._pictures: dict[tuple[bpy.types.Image, bool], Picture | None] = {}

    def read(self, image: bpy.types.Image, fills: bool, subject: str, owner: str) -> Picture | None:
        """Return the image at the size at which it is shown. `subject` names its rule."""
        if (image, fills) not in self._pictures:
            self._pictures[image, fills] = self._read(image, fills, subject, owner)
        return self._pictures[image, fills]

    def _read(
        self, image: bpy.types.Image, fills: bool, subject: str, owner: str
    ) -> Picture | None:
        if not all(image.size):
            message = (
                f'{subject} shows the image "{image.name}", whose file is missing or unreadable. '
                "Use File > External Data > Find Missing Files, or choose another."
            )
            self._problems.append(Problem("ERROR", message, owner))
            return None
        pixels = linear_pixels(image)
        width, height = image.size
        if not fills:
            room = SCREEN_WIDTH - 2 * SAFE_MARGIN, SCREEN_HEIGHT - 2 * SAFE_MARGIN
            scale = min(1, room[0] / width, room[1] / height)
            size = max(1, round(width * scale)), max(1, round(height * scale))
            return Picture(image.name, resize(pixels, *size))
        scale = max(SCREEN_WIDTH / width, SCREEN_HEIGHT / height)
        kept = SCREEN_HEIGHT / (height * scale), SCREEN_WIDTH / (width * scale)
        if min(kept) < 1 - _CROP_UNNOTICED:
            message = (
                f'The image "{image.name}" is {width}x{height}, so its edges are cut off where it '
                "fills the screen. Make it 4:3 to keep all of it."
            )
            self._problems.append(Problem("NOTE", message, owner))
        rows, columns = pixels.shape[:2]
        top, left = int(rows * (1 - kept[0]) / 2), int(columns * (1 - kept[1]) / 2)
        middle = pixels[top : rows - top, left : columns - left]
        return Picture(image.name, resize(middle, SCREEN_WIDTH, SCREEN_HEIGHT))


def _stored_text(action: Action, variables: set[str]) -> str:
    text = typography.stored(action.text, variables)
    if action.type == ActionType.CHOOSE:
        return "\n".join(filter(None, map(str.strip, re.split(r"[|\n]", text))))
    return text.strip("\n") if text.strip() else ""


def _usable(font: bpy.types.VectorFont | None, problems: list[Problem]) -> bool:
    if font is None or font.packed_file or font.filepath == "<builtin>":
        return font is not None
    if not (found := os.path.isfile(bpy.path.abspath(font.filepath, library=font.library))):  # noqa: PTH113
        message = (
            f'The file of the font "{font.name}" is missing, so text has Blender\'s own. '
            "Use File > External Data > Find Missing Files."
        )
        problems.append(Problem("WARNING", message))
    return found


def _shown_variables(scene: bpy.types.Scene, model: Scene) -> frozenset[str]:
    """Return the variables that the level only shows, and that other levels name."""
    texts = (a.text for _, rule in model.all_rules() for a in rule.actions if a.shows_text)
    shown = {canonical(name) for text in texts for name in PLACEHOLDER.findall(text)}
    level = Level(scene, view_layer_of(scene))
    return frozenset(filter(level.is_named_elsewhere, shown - model.variables()))


def read_font(scene: bpy.types.Scene, model: Scene, problems: list[Problem]) -> Font | None:
    """Put the rules' texts into their stored form, and return the font that they need, if any."""
    model.shown_variables = _shown_variables(scene, model)
    settings, variables = scene.liminal64.text, model.variables()
    users = dict.fromkeys(typography.stored(settings.characters, ()), ("Extra Characters", ""))
    for owner, rule in model.all_rules():
        for at, action in enumerate(rule.actions):
            if not action.shows_text:
                continue
            rule.actions[at] = replace(action, text=_stored_text(action, variables))
            text = typography.with_numbers(rule.actions[at].text, variables, _DIGITS)
            user = rule.subject, owner.selectable_name if owner else ""
            users = dict.fromkeys(text, user) | users
            if script := typography.unshaped_script(text):
                message = (
                    f"{rule.subject} has text in {script}, whose letters the game sets side by "
                    "side without joining or reordering them. Show it as a picture instead."
                )
                problems.append(Problem("WARNING", message, user[1]))
    users.pop("\n", None)
    if not users:
        return None
    characters = {
        *users,
        typography.STAND_IN,
        *(typography.MIRRORED.get(each, each) for each in users),
    }
    if settings.characters:
        characters |= {" ", *_DIGITS}
    found = read_outlines(settings.font if _usable(settings.font, problems) else None, characters)
    for character in (each for each in users if not found[each]):
        subject, name = users[character]
        message = (
            f"{subject} has the character U+{ord(character):04X}, which no font has, so the game "
            "shows a square. Remove it, or choose a font that has it in Scene > Text."
        )
        problems.append(Problem("WARNING", message, name))
    return Font(settings.size, {each: outline for each, outline in found.items() if outline})
