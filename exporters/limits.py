"""The limits of an export, beside those of the file, which format/constants.py has."""

from collections.abc import Iterable

from ..addon.problems import LiminalError

RAM = 4 * 1024 * 1024
MAX_TRIANGLES = 200_000
"""No more fit in memory, however well they share vertices. A shared mesh counts once."""
MAX_ANIMATION = 600
"""In seconds."""
MAX_SOUND = 1200
"""Seconds in one sound. In stereo, that fills half of the largest cartridge."""
MAX_POSES = 3_000_000
"""Moving objects times sampled frames. Blender needs about 2 GB to export this many."""
MAX_COORDINATE = 100_000.0
"""In metres. At this distance from the origin, a float moves in steps of 8 mm."""


def largest(sizes: Iterable[tuple[str, int]], count: int = 3) -> list[tuple[str, int]]:
    return sorted(sizes, key=lambda item: (-item[1], item[0]))[:count]


class TooLargeError(LiminalError):
    """The scene is past a limit, and going on with it would only take time."""

    @classmethod
    def of_triangles(cls, sizes: Iterable[tuple[str, int]]) -> "TooLargeError":
        names = ", ".join(f'"{name}" ({count:,})' for name, count in largest(sizes))
        return cls(
            f"The scene has more than {MAX_TRIANGLES:,} triangles, which cannot fit in the "
            f"console's 4 MB. Simplify or remove the largest meshes: {names}."
        )


def require(count: int, limit: int, things: str, remedy: str) -> None:
    if count > limit:
        raise TooLargeError(f"The scene has {count:,} {things}; the limit is {limit:,}. {remedy}.")
