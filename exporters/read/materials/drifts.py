"""Fast64's scrolling, which its games carry out 30 times a second."""

from collections.abc import Callable, Iterator
from typing import Any

from ...model.changes import Drift

_RATE = 30
_LINEAR, _SINE, _NOISE = 1, 2, 3
_TURNS = 4  # Fast64's code takes 16,383 for a whole turn, where its games have 65,536


def _group(owner: Any, key: str) -> Any:
    return value if hasattr(value := owner.get(key), "keys") else {}


def read_drifts(
    settings: Any, slot: Any, size: tuple[int, int], warn: Callable[[str], None]
) -> Iterator[Drift]:
    """Yield how one texture moves: with the material's UV scroll, and by its own tile scroll."""
    tile = _group(slot, "tile_scroll")
    for axis, (name, side) in enumerate(zip("ST", size, strict=True)):
        field, own = _group(_group(settings, "UVanim0"), "xy"[axis]), _group(slot, name)
        shift = own.get("shift", 0)
        texel = 1 / side / 2.0 ** (shift - 16 if shift > 10 else shift)
        kind, speed = field.get("animType", 0), 0.0
        if kind == _LINEAR:
            speed = field.get("speed", 1.0) * texel * _RATE
        speed -= tile.get(name.lower(), 0) / 4 / side * _RATE / max(tile.get("interval", 1), 1)
        sway = _TURNS * field.get("amplitude", 1.0) * texel * (kind == _SINE)
        if kind == _NOISE:
            warn("scrolls by Noise, which the game leaves out. Choose Linear or Sine.")
        if (speed or sway) and own.get("clamp"):
            warn(f"scrolls along {name}, where it is clamped, so it stays still. Clear Clamp.")
        elif speed or sway:
            frequency, phase = field.get("frequency", 1.0) * _RATE, field.get("offset", 0.0)
            yield Drift(axis, speed, sway, frequency / _TURNS, phase / _TURNS)
