"""A material as the console's colour combiner sees it."""

from dataclasses import dataclass


@dataclass(frozen=True, eq=False)
class Material:
    name: str
    lit: bool = True
    blended: bool = False
    hand_tuned: bool = False
    """Made for the N64 by its author, so the exporter adds no vertices for the sake of lighting."""
