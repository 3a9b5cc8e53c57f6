"""Decodes any sound file that Blender can."""

import tempfile
from importlib import import_module
from pathlib import Path

from ...addon.problems import LiminalError
from ..limits import MAX_SOUND
from . import wav
from .wav import Recording

# Each is an offset, and what a tracker module has there.
_TRACKER_MARKS = (
    (0, (b"Extended Module: ", b"IMPM", b"XM64")),
    (44, (b"SCRM",)),
    (1080, (b"M.K.", b"M!K!", b"FLT4", b"FLT8", b"4CHN", b"6CHN", b"8CHN")),
)
_NO_LIBRARY = (
    "is not a plain WAV file, and this Blender has no audio library to read it. Save it as "
    "uncompressed WAV, or use a Blender from blender.org"
)
_UNREADABLE = "cannot be read as sound. Save it again as WAV, Ogg, FLAC or MP3"


class SoundError(LiminalError):
    """Its text says what is wrong and the remedy, and follows the name of the sound."""


def _require_length(frames: int, rate: float) -> None:
    if frames > MAX_SOUND * rate:
        raise SoundError(
            f"lasts {frames / rate / 60:,.1f} minutes, and the limit is {MAX_SOUND // 60}. Cut it "
            "shorter, since music loops"
        )


def _by_blender(data: bytes) -> Recording:
    """Blender's library opens only files, and finds their format by what they hold."""
    try:
        aud = import_module("aud")
    except ImportError:
        raise SoundError(_NO_LIBRARY) from None
    with tempfile.TemporaryDirectory(prefix="liminal64-", ignore_cleanup_errors=True) as folder:
        path = Path(folder, "sound")
        path.write_bytes(data)
        try:
            sound = aud.Sound(str(path))
            rate, _ = sound.specs
            _require_length(sound.length, rate)
            return Recording(sound.data(), round(rate))
        except aud.error:
            raise SoundError(_UNREADABLE) from None


def decode(data: bytes) -> Recording:
    if not (recording := wav.read(data)):
        if any(data.startswith(marks, offset) for offset, marks in _TRACKER_MARKS):
            raise SoundError(
                "is a tracker module, which holds notes and not sound. Render it to WAV in a "
                "tracker, such as OpenMPT"
            )
        recording = _by_blender(data)
    if not recording.samples.size:
        raise SoundError("is empty. Choose another file")
    _require_length(len(recording.samples), recording.rate)
    return recording
