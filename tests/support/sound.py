"""Short ways to make sounds, and to measure what is heard. Samples run from -1 to 1."""

import bpy
import numpy as np

from liminal64.addon.synthesis import RATE, packed_sound

from .build import add
from .game import play

STEP = RATE / 60
CENTRE = 0.5**0.5  # what each ear gets of a sound straight ahead


def sine(hertz, seconds=1.0, rate=RATE, peak=0.5):
    return peak * np.sin(2 * np.pi * hertz * np.arange(round(seconds * rate)) / rate)


def tone_sound(hertz, seconds=1.0, peak=0.5):
    return packed_sound(f"{hertz} Hz", sine(hertz, seconds, peak=peak))


def stereo_sound(left, right, seconds=1.0, peak=0.5):
    sides = [sine(hertz, seconds, peak=peak) for hertz in (left, right)]
    return packed_sound(f"{left} and {right} Hz", np.stack(sides, axis=1))


def add_speaker(sound, location=(0, 0, 0), name="Speaker", autoplay=True, **settings):
    """`sound` may be the frequency of a tone. `settings` are those of Blender's speaker."""
    speaker = add(name, bpy.data.speakers.new(name), location=location)
    speaker.data.sound = tone_sound(sound) if isinstance(sound, int) else sound
    speaker.liminal64.sound.autoplay = autoplay
    for setting, value in settings.items():
        setattr(speaker.data, setting, value)
    return speaker


def heard(steps, **options):
    return play(steps, sound=True, **options).sound / 32768


def between(samples, first_step, last_step):
    return samples[round(first_step * STEP) : round(last_step * STEP)]


def level(samples):
    """The peak of a sine that is as loud, for each side."""
    return np.sqrt(2 * np.mean(np.square(samples), axis=0))


def levels(samples, steps=3):
    """The level of each side, in each run of so many steps."""
    size = round(steps * STEP)
    runs = samples[: len(samples) // size * size].reshape(-1, size, 2)
    return level(runs.swapaxes(0, 1))


def amount_of(samples, hertz, rate=RATE):
    """The peak of the sine of this frequency that each side has."""
    window = np.hanning(len(samples))
    probe = window * np.exp(-2j * np.pi * hertz * np.arange(len(samples)) / rate)
    return 2 * np.abs(probe @ samples) / window.sum()


def pitch(samples, rate=RATE):
    """The strongest frequency."""
    mono, size = samples.sum(axis=1) if samples.ndim > 1 else samples, 1 << 19
    return np.abs(np.fft.rfft(mono * np.hanning(len(mono)), size)).argmax() * rate / size


def worst_click(samples, hertz, rate=RATE):
    """How far any sample is from where a sine would go on from the two before it."""
    twice_cosine = 2 * np.cos(2 * np.pi * hertz / rate)
    return np.abs(samples[2:] - twice_cosine * samples[1:-1] + samples[:-2]).max()


def onsets(samples, threshold=0.005):
    """The steps in which a sound begins, after a silent one."""
    loud = levels(samples, 1).max(axis=1) > threshold
    return list(np.flatnonzero(loud & ~np.r_[False, loud[:-1]]))
