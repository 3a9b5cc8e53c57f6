"""Makes sounds from a script, with no file and no audio library.

    chime = sequence(*(pluck(tone(note(name), 0.2)) for name in ("E5", "B5")), every=0.08)
    scene.liminal64.music = packed_sound("Chime", chime)

A sound is an array of floats at RATE. One that is stereo has a column for each side.
"""

import io
import re
import tempfile
import wave
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import Any

import bpy
import numpy as np
from numpy.typing import NDArray

RATE = 22050

Samples = NDArray[Any]
Shape = Callable[[int], float]
"""The strength of each harmonic of a wave, by its number from 1."""

SINE: Shape = lambda n: float(n == 1)  # noqa: E731
TRIANGLE: Shape = lambda n: n % 2 * (-1) ** (n // 2) / n**2  # noqa: E731
SQUARE: Shape = lambda n: n % 2 / n  # noqa: E731
SAW: Shape = lambda n: 1 / n  # noqa: E731

_HARMONICS = 16
_ATTACK = 0.003  # seconds, which is enough not to click


def frames(seconds: float) -> int:
    return round(seconds * RATE)


def note(name: str) -> float:
    """Return the frequency of a note such as "A4", "F#3" or "Bb5"."""
    if not (found := re.fullmatch(r"([A-G])([#b]?)(\d)", name)):
        raise ValueError(f'"{name}" is not a note, such as "F#3"')
    semitone = "C D EF G A B".index(found[1]) + {"#": 1, "b": -1, "": 0}[found[2]]
    return float(440 * 2 ** (int(found[3]) - 4 + (semitone - 9) / 12))


def tone(pitch: float | Sequence[float], seconds: float, shape: Shape = SINE) -> Samples:
    """Return a wave. With several frequencies for its `pitch`, it glides through them."""
    stops = np.log(np.atleast_1d(pitch))
    places = np.linspace(0, len(stops) - 1, frames(seconds))
    hertz = np.exp(np.interp(places, range(len(stops)), stops))
    phase = np.cumsum(hertz) * (2 * np.pi / RATE)
    audible = (n for n in range(1, _HARMONICS + 1) if shape(n) and n * hertz.max() < RATE / 2)
    return sum((shape(n) * np.sin(n * phase) for n in audible), np.zeros(len(phase)))


def noise(seconds: float, low: float, high: float, seed: int = 0) -> Samples:
    """Return a hiss between two frequencies, which loops without a seam."""
    count = frames(seconds)
    hertz = np.fft.rfftfreq(count, 1 / RATE)
    strengths = 1 / (1 + (hertz / high) ** 4) / (1 + (low / np.maximum(hertz, 1)) ** 4)
    phases = np.random.default_rng(seed).random(len(hertz))
    return normalized(np.fft.irfft(strengths * np.exp(2j * np.pi * phases), count))


def shaped(samples: Samples, levels: Samples) -> Samples:
    return (samples.T * levels).T


def swell(samples: Samples, attack: float, release: float) -> Samples:
    """Fade a sound in and out, over so many seconds."""
    seconds = np.arange(len(samples)) / RATE
    return shaped(samples, np.minimum(seconds / attack, seconds[::-1] / release).clip(max=1))


def pluck(samples: Samples, decay: float = 5) -> Samples:
    """Strike a sound, and let it die away. The larger `decay`, the sooner."""
    dying = shaped(samples, np.exp(-decay * np.linspace(0, 1, len(samples))))
    return swell(dying, _ATTACK, len(samples) / RATE / 4)


def pan(samples: Samples, side: float) -> Samples:
    """Return a mono sound in stereo, at a `side` from -1 on the left to 1 on the right."""
    return np.outer(samples, np.sqrt([(1 - side) / 2, (1 + side) / 2]))


def mix(parts: Iterable[tuple[float, Samples]], loop: float | None = None) -> Samples:
    """Add sounds, each from its own second. What passes the end of a `loop` comes round again."""
    placed = [(frames(start), samples) for start, samples in parts]
    length = frames(loop) if loop else max(start + len(samples) for start, samples in placed)
    is_stereo = any(samples.ndim > 1 for _, samples in placed)
    total = np.zeros((length, 2) if is_stereo else length)
    for start, samples in placed:
        part = pan(samples, 0) if is_stereo and samples.ndim == 1 else samples
        for at in range(0, len(part), length):
            piece = part[at : at + length]
            total[(start + at + np.arange(len(piece))) % length] += piece
    return total


def sequence(*sounds: Samples, every: float = 0) -> Samples:
    """Add sounds that start `every` so many seconds, or together."""
    return mix((number * every, samples) for number, samples in enumerate(sounds))


def echo(samples: Samples, delay: float, feedback: float, loop: float | None = None) -> Samples:
    """Repeat a sound every `delay` seconds, each time weaker by `feedback`, until it is faint."""
    repeats = int(np.log(0.01) / np.log(feedback)) + 1
    return mix(((n * delay, samples * feedback**n) for n in range(repeats)), loop)


def normalized(samples: Samples, peak: float = 1) -> Samples:
    return samples * (peak / max(np.abs(samples).max(), 1e-9))


def wav_file(samples: Samples, rate: int = RATE) -> bytes:
    """Return a WAV file of 16 bits. Whole numbers are its samples already."""
    if samples.dtype.kind == "f":
        samples = np.rint(samples.clip(-1, 1) * 32767)
    stream = io.BytesIO()
    with wave.open(stream, "wb") as file:
        file.setparams((samples.shape[1] if samples.ndim > 1 else 1, 2, rate, 0, "NONE", ""))
        file.writeframes(samples.astype(np.int16).tobytes())
    return stream.getvalue()


def packed_sound(name: str, samples: Samples) -> bpy.types.Sound:
    """Add a sound to the .blend file, and pack it there."""
    with tempfile.TemporaryDirectory(prefix="liminal64-", ignore_cleanup_errors=True) as folder:
        path = Path(folder, "sound.wav")
        path.write_bytes(wav_file(samples))
        sound = bpy.data.sounds.load(str(path))
        sound.pack()
    sound.name, sound.filepath = name, f"//sounds/{bpy.path.clean_name(name)}.wav"
    return sound
