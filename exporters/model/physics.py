"""How objects collide and move, as plain data."""

from dataclasses import dataclass

from ..format.physics import Wall


@dataclass(frozen=True)
class Body:
    shape: str
    """One of Blender's collision shapes."""
    mass: float
    linear_damping: float
    angular_damping: float
    starts_asleep: bool
    woken_by_walls: bool


@dataclass(frozen=True)
class Player:
    """The player's settings, or those of a character that walks."""

    height: float
    radius: float
    speed: float
    jump: float
    turn_speed: float
    step_share: float
    inverts_look: bool
    has_crosshair: bool
    pitch: float = 0.0
    """Radians above level at which it looks at the start."""
    camera_distance: float = 0.0
    """Zero for first person."""
    feet: float = 0.0
    """How far below its object's origin they are."""
    turn: tuple[float, ...] = (1.0, 0.0, 0.0, 0.0)
    """Its object's rotation from the capsule's, which has Z up and Y ahead."""


@dataclass(frozen=True)
class ObjectPhysics:
    is_free: bool = False
    """Physics moves it, so its keyframes and constraints do not. Without this it is scenery."""
    collision: str = "AUTO"
    friction: float = 1.0
    """Those of two things that touch are multiplied, as are their restitutions."""
    restitution: float = 1.0
    body: Body | None = None
    player: Player | None = None
    empty_size: float = 0.0
    """Half the side of the box that it fills, if it is a trigger with no mesh."""
    is_passive: bool = False
    """It is scenery with a rigid body, so Blender's simulation meets it too."""

    walker: Player | None = None

    @property
    def is_player(self) -> bool:
        return self.is_free and self.player is not None


@dataclass(frozen=True)
class Walls:
    enabled: bool
    names: tuple[str, ...]
    tags: tuple[tuple[str, ...], ...]
    near: float | None
    """None follows the camera's clip range."""
    far: float | None
    friction: float
    restitution: float
    epsilon: float
    open_faces: tuple[Wall, ...] = ()
    margin: float = 0.0


@dataclass(frozen=True)
class ScenePhysics:
    gravity: tuple[float, ...]
    walls: Walls
