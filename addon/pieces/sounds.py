"""The pieces' sounds. Each is made when first needed, and packed into the .blend file."""

from collections.abc import Callable

import bpy

from ..sound import foley_fields
from ..synthesis import (
    SAW,
    SINE,
    SQUARE,
    TRIANGLE,
    Samples,
    Shape,
    noise,
    normalized,
    note,
    packed_sound,
    pluck,
    sequence,
    swell,
    tone,
)


def _notes(names: str, every: float, ring: float, shape: Shape = TRIANGLE) -> Samples:
    return sequence(*(pluck(tone(note(name), ring, shape)) for name in names.split()), every=every)


def _thud(pitch: float, seconds: float, grit: float) -> Samples:
    body = pluck(tone((pitch, pitch / 2), seconds))
    return sequence(body, grit * pluck(noise(seconds / 2, pitch, 12 * pitch), 7))


def _door() -> Samples:
    grinding = swell(noise(0.55, 60, 500) + 0.3 * tone((70, 95), 0.55, SAW), 0.08, 0.15)
    return sequence(grinding, 1.4 * _thud(120, 0.2, 0.5), every=0.48)


def _portal() -> Samples:
    sweep = tone((180, 1100, 700), 0.35, TRIANGLE) + tone((184, 1130, 690), 0.35, SINE)
    return pluck(sweep + 0.4 * noise(0.35, 1500, 4000), 3)


# Each sound's peak, and how it is made.
RECIPES: dict[str, tuple[float, Callable[[], Samples]]] = {
    "Coin": (0.5, lambda: _notes("A5 E6", 0.07, 0.35, SQUARE)),
    "Key": (0.6, lambda: _notes("D5 F#5 A5 D6", 0.06, 0.4)),
    "Locked": (0.6, lambda: sequence(_thud(220, 0.1, 1), _thud(180, 0.14, 1), every=0.11)),
    "Door": (0.8, _door),
    "Click": (0.5, lambda: sequence(_thud(900, 0.04, 0.6), _thud(600, 0.06, 0.4), every=0.05)),
    "Impact": (0.9, lambda: _thud(190, 0.16, 0.7)),
    "Burn": (0.7, lambda: pluck(noise(0.6, 800, 5000) + tone((330, 70), 0.6, SAW) / 2, 3)),
    "Checkpoint": (0.6, lambda: _notes("G4 D5 G5", 0.11, 0.6)),
    "Notice": (0.3, lambda: _notes("E5", 0, 0.18, SINE)),
    "Fanfare": (0.7, lambda: _notes("C5 E5 G5 C6 G5 C6 E6", 0.12, 0.9)),
    "Portal": (0.6, _portal),
    "Step": (0.25, lambda: _thud(130, 0.09, 1.2)),
    "Jump": (0.25, lambda: pluck(tone((190, 420), 0.16, TRIANGLE), 2)),
    "Landing": (0.6, lambda: _thud(100, 0.18, 0.9)),
}


def sound(name: str) -> bpy.types.Sound:
    """Return the file's sound of that name, so that one replacement serves every piece."""
    peak, make = RECIPES[name]
    return bpy.data.sounds.get(name) or packed_sound(name, normalized(make(), peak))


def fill_foley(obj: bpy.types.Object) -> None:
    """Give the player or a body each sound of movement that it lacks."""
    for field in foley_fields(obj):
        if not getattr(obj.liminal64.sound, field):
            setattr(obj.liminal64.sound, field, sound(field.title()))
