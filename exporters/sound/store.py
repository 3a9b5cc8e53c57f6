"""Encodes each sound once, and keeps the result in the user's cache while its file is unchanged."""

import hashlib
import struct
import zlib
from contextlib import suppress
from functools import cache
from pathlib import Path

from ..format.constants import ADPCM_BYTES, ADPCM_SAMPLES, SOUND_OVERRUN, SOUND_RATE
from ..launch import places
from ..model.sounds import Waveform
from . import adpcm, conversion, decoding

_HEADER = struct.Struct(">III")  # frames, channels, and a checksum of the rest
_KEPT_BYTES = 256 * 2**20


@cache
def _version() -> bytes:
    """Return what changes whenever the same file would be encoded differently."""
    sources = [path.read_bytes() for path in sorted(Path(__file__).parent.glob("*.py"))]
    numbers = SOUND_RATE, SOUND_OVERRUN, ADPCM_SAMPLES, ADPCM_BYTES
    return hashlib.sha256(repr((sources, numbers)).encode()).digest()


def _recall(path: Path) -> Waveform | None:
    with suppress(OSError, struct.error):
        stored = path.read_bytes()
        frames, channels, checksum = _HEADER.unpack_from(stored)
        if zlib.crc32(stored[_HEADER.size :]) == checksum and frames:
            path.touch()
            return Waveform(stored[_HEADER.size :], frames, channels)
    return None


def _keep(path: Path, waveform: Waveform) -> None:
    """A cache that cannot be written only makes the next export slower."""
    header = _HEADER.pack(waveform.frames, waveform.channels, zlib.crc32(waveform.data))
    with suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(header + waveform.data)
        total = 0
        for each in sorted(path.parent.iterdir(), key=lambda kept: -kept.stat().st_mtime):
            if (total := total + each.stat().st_size) > _KEPT_BYTES:
                each.unlink()


def encoded(data: bytes, stereo: bool) -> Waveform:
    """Return the sound file `data` as the runtime streams it, or raise a SoundError."""
    key = hashlib.sha256(_version() + bytes([stereo]) + data).hexdigest()[:32]
    path = places.cache() / "sounds" / key
    if not (waveform := _recall(path)):
        channels = conversion.convert(decoding.decode(data), stereo)
        waveform = Waveform(adpcm.encode(channels), channels.shape[1], len(channels))
        _keep(path, waveform)
    return waveform
