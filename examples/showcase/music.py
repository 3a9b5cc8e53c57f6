"""One waltz for a music box: in the minor at dusk, and in the major by morning."""

from collections.abc import Iterator

import bpy
from bpy.types import Sound

from ...addon.synthesis import (
    SINE,
    TRIANGLE,
    Samples,
    echo,
    mix,
    normalized,
    note,
    packed_sound,
    pan,
    pluck,
    swell,
    tone,
)

_MINOR, _MAJOR = (0, 2, 3, 5, 7, 8, 10), (0, 2, 4, 5, 7, 9, 11)
# A bar is its chord's root and its three beats, as degrees of the scale. A dot holds a note.
_BARS = (
    "1: 5 8 10 | 6: 10 9 8 | 4: 6 8 11 | 5: 9 . . | "
    "1: 5 8 10 | 3: 12 11 10 | 4: 11 8 6 | 5: 5 . . | "
    "6: 6 10 13 | 3: 12 . 10 | 4: 11 10 8 | 7: 9 . 7 | "
    "1: 8 10 12 | 4: 13 11 8 | 5: 9 10 9 | 1: 8 . ."
)


def _bell(pitch: float, seconds: float) -> Samples:
    return pluck(tone(pitch, seconds), 4) + 0.25 * pluck(tone(4 * pitch, seconds), 16)


def _notes(scale: tuple[int, ...], beat: float) -> Iterator[tuple[float, Samples]]:
    def pitch(degree: int, lowest: str) -> float:
        octave, step = divmod(degree - 1, 7)
        return note(lowest) * 2 ** (octave + scale[step] / 12)

    for number, bar in enumerate(_BARS.split("|")):
        root, melody = int(bar.partition(":")[0]), bar.partition(":")[2].split()
        start = 3 * beat * number
        yield start, 0.6 * pluck(tone(pitch(root, "D2"), 3 * beat, TRIANGLE), 2.5)
        for count, degree in enumerate(melody):
            if degree != ".":
                yield start + count * beat, pan(_bell(pitch(int(degree), "D4"), 3 * beat), 0.25)
            for third in (2, 4) if count else ():
                chord = pluck(tone(pitch(root + third, "D3"), beat, TRIANGLE), 4)
                yield start + count * beat, pan(0.22 * chord, -0.5)


def _waltz(name: str, scale: tuple[int, ...], beat: float) -> Sound:
    if name not in bpy.data.sounds:
        length = 3 * beat * len(_BARS.split("|"))
        played = echo(mix(_notes(scale, beat), length), 1.5 * beat, 0.22, length)
        packed_sound(name, normalized(played, 0.45))
    return bpy.data.sounds[name]


def dusk() -> Sound:
    return _waltz("Dusk Waltz", _MINOR, 0.6)


def morning() -> Sound:
    return _waltz("Morning Waltz", _MAJOR, 0.42)


def shimmer() -> Sound:
    if "Shimmer" not in bpy.data.sounds:
        tones = (swell(tone(note(name), 1.4, SINE), 0.5, 0.9) for name in ("D6", "A6", "E6", "A5"))
        parts = ((0.6 * number, samples) for number, samples in enumerate(tones))
        packed_sound("Shimmer", normalized(mix(parts, 2.4), 0.4))
    return bpy.data.sounds["Shimmer"]
