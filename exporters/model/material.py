"""A material as the console's colour combiner sees it."""

from dataclasses import dataclass
from enum import Enum, auto

from .changes import Drift, MaterialChanges
from .pixels import Array

Color = tuple[int, ...]
"""sRGB bytes, and alpha."""

WHITE = (255, 255, 255, 255)
MAX_LAYER = 3


class Input(Enum):
    ZERO = auto()
    ONE = auto()
    COMBINED = auto()
    TEXEL0 = auto()
    TEXEL1 = auto()
    PRIMITIVE = auto()
    SHADE = auto()
    ENVIRONMENT = auto()
    COMBINED_ALPHA = auto()
    TEXEL0_ALPHA = auto()
    TEXEL1_ALPHA = auto()
    PRIMITIVE_ALPHA = auto()
    SHADE_ALPHA = auto()
    ENVIRONMENT_ALPHA = auto()
    FRACTION = auto()
    NOISE = auto()


Formula = tuple[Input, ...]
"""A, B, C and D of (A - B) * C + D."""


def _slot(names: str) -> tuple[Input | None, ...]:
    return tuple(None if name == "-" else Input[name] for name in names.split())


_SOURCES = "TEXEL0 TEXEL1 PRIMITIVE SHADE ENVIRONMENT"
_ALPHAS = " ".join(f"{name}_ALPHA" for name in f"COMBINED {_SOURCES}".split())
_ADDEND = _slot(f"COMBINED {_SOURCES} ONE ZERO")

# The inputs that each slot of a formula takes, by the RDP's numbers. None is one that is not used.
COLOR_SLOTS = (
    _slot(f"COMBINED {_SOURCES} ONE NOISE ZERO"),
    _slot(f"COMBINED {_SOURCES} - - ZERO"),
    _slot(f"COMBINED {_SOURCES} - {_ALPHAS} - FRACTION - ZERO"),
    _ADDEND,
)
ALPHA_SLOTS = (_ADDEND, _ADDEND, _slot(f"- {_SOURCES} FRACTION ZERO"), _ADDEND)


def product(first: Input = Input.ONE, second: Input | None = None) -> Formula:
    if second is None:
        return (Input.ZERO, Input.ZERO, Input.ZERO, first)
    return (first, Input.ZERO, second, Input.ZERO)


OPAQUE = product(Input.ONE)
UNCHANGED = product(Input.COMBINED)


@dataclass(frozen=True)
class Cycle:
    color: Formula
    alpha: Formula = OPAQUE


@dataclass(frozen=True, eq=False)
class Texture:
    """An image, before it is fitted to the console, and how it lies on the surface."""

    name: str
    pixels: Array
    """sRGB bytes, at most 256 a side. Alpha is 255 throughout if the material ignores it."""
    source_size: tuple[int, int]
    scale: tuple[float, ...] = (1, 1)
    offset: tuple[float, ...] = (0, 0)
    """From the image's top left, and in its own size, a UV is at (u, 1 - v) * scale + offset."""
    mirror: tuple[bool, ...] = (False, False)
    clamp: tuple[float, ...] = (0, 0)
    """How many times the image is shown before its edge stretches. Zero is endlessly."""
    preferred_format: str | None = None
    """Used if the image fits in it unscaled."""
    drifts: tuple[Drift, ...] = ()


@dataclass(frozen=True, eq=False)
class Material:
    name: str
    lit: bool = True
    blended: bool = False
    hand_tuned: bool = False
    """Made for the N64 by its author, so the exporter adds no vertices for the sake of lighting."""
    cycles: tuple[Cycle, ...] = (Cycle(product(Input.SHADE, Input.PRIMITIVE)),)
    primitive: Color = (231, 231, 231, 255)
    environment: Color = WHITE
    fraction: int = 0
    textures: tuple[Texture, ...] = ()
    nearest: bool = False
    alpha_threshold: int = 0
    """Pixels whose alpha is below this byte are not drawn."""
    decal: bool = False
    layer: int = 0
    """How many faces it lies just in front of, as a poster does of a wall."""
    sphere_map: bool = False
    """In place of UVs, normals as the camera sees them cover the unit square."""
    cull_back: bool = False
    cull_front: bool = False
    takes_fog: bool = True
    texture_format: str | None = None
    texture_size: int | None = None
    """The user's overrides: a format, and the most texels a side."""
    user: str = ""
    """An object that has the material, for problems to select."""
    changes: MaterialChanges | None = None
    """If it has these it is never drawn itself, and is lit, blended or cut out if it ever is."""


UNSEEN = Material("Unseen", lit=False, blended=True, cycles=(Cycle(OPAQUE, product(Input.ZERO)),))
"""For triangles that are solid and are not drawn."""


def reads_color(cycles: tuple[Cycle, ...], source: Input) -> bool:
    return any(source in cycle.color for cycle in cycles)


def reads_alpha(cycles: tuple[Cycle, ...], source: Input) -> bool:
    as_color = Input[f"{source.name}_ALPHA"]
    return any(source in cycle.alpha or as_color in cycle.color for cycle in cycles)
