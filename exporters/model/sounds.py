"""Sounds, and what makes them, as plain data."""

import hashlib
from dataclasses import dataclass, field
from functools import cached_property

from ..format.sounds import DistanceModel

SOUND_SUFFIX = ".snd"


@dataclass(frozen=True)
class Waveform:
    data: bytes = field(repr=False)
    """Compressed, as the runtime streams it."""
    frames: int
    channels: int

    @cached_property
    def file(self) -> str:
        """Its name in filesystem/, which is the same wherever the sound is."""
        digest = hashlib.sha256(f"{self.frames} {self.channels} ".encode() + self.data)
        return digest.hexdigest()[:16] + SOUND_SUFFIX


@dataclass(frozen=True)
class Sound:
    name: str
    waveform: Waveform


@dataclass(frozen=True)
class Speaker:
    sound: Sound | None
    autoplay: bool
    volume: float
    pitch: float
    volume_min: float
    volume_max: float
    distance_model: DistanceModel
    distance_reference: float
    distance_max: float
    attenuation: float
    cone_inner: float
    """Radians from its axis."""
    cone_outer: float
    cone_volume: float


@dataclass(frozen=True)
class Foley:
    """The sounds that an object makes by moving."""

    volume: float
    impact: Sound | None = None
    step: Sound | None = None
    jump: Sound | None = None
    landing: Sound | None = None


@dataclass(frozen=True)
class Audio:
    sounds: tuple[Sound, ...] = ()
    """All that the scene uses."""
    volume: float = 1.0
    music: Sound | None = None
    music_volume: float = 1.0

    def files(self) -> dict[str, bytes]:
        return {sound.waveform.file: sound.waveform.data for sound in self.sounds}
