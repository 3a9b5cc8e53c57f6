"""How objects collide and move, as plain data."""

from dataclasses import dataclass


@dataclass(frozen=True)
class ObjectPhysics:
    is_free: bool = False
    """Physics moves it, so its keyframes and constraints do not."""
    is_player: bool = False


@dataclass(frozen=True)
class ScenePhysics:
    pass
