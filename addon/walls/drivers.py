"""Writes the drivers that keep six walls on animated cameras.

A handler that moved the walls on each frame would come after the simulation's step and outdate
its cache. Drivers run before the step, in renders too. These are all simple expressions, which
need neither Python nor this add-on.

One empty, the eye, copies the current camera's matrix with its axes at unit length. A wall cannot
just be its child, since a rigid body cannot take on a camera's shear or mirror. Another, the rig,
holds in custom properties the current camera's window and what the walls' drivers have in common.

The two must stay apart. Where one object has drivers on custom properties and on anything else,
Blender 4.5 and later race to write them, and about one frame in a hundred keeps an old value.
"""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from bpy.types import FCurve, Object

from ..frustum import FACES, MIN_NEAR, frame_shape
from . import objects

_X, _Y, _Z = range(3)

_Variable = tuple[Object, str]


class Optics(NamedTuple):
    """What the drivers hold as constants. A distance of None is each camera's own."""

    aspect: float
    near: float | None
    far: float | None
    margin: float


class _Side(NamedTuple):
    hinge: int  # the camera's axis that lies in the wall, and is the wall's own X axis
    inward: int  # the sign of the normal along the picture's other axis


_SIDES = {
    "left": _Side(_Y, 1),
    "right": _Side(_Y, -1),
    "top": _Side(_X, -1),
    "bottom": _Side(_X, 1),
}
# A wall's Z axis, by row, from its Euler angles.
_NORMAL = (
    "cos(yaw) * sin(pitch) * cos(roll) + sin(yaw) * sin(roll)",
    "sin(yaw) * sin(pitch) * cos(roll) - cos(yaw) * sin(roll)",
    "cos(pitch) * cos(roll)",
)


def follow(
    walls: Sequence[Object],
    rig: Object,
    eye: Object,
    cameras: list[Object],
    keys: list[tuple[int, int]],
    optics: Optics,
) -> None:
    """Drive `walls` through two new empties. Each key is a frame and its camera's index."""
    _drive_eye(rig, eye, cameras, keys)
    _drive_window(rig, cameras, *optics[:3])
    for hinge in (_X, _Y):
        _drive_hinge(rig, eye, hinge)
    for wall, face in zip(walls, FACES, strict=True):
        _drive_wall(wall, face, rig, eye, optics.margin)


def switch(wall: Object, frames: list[int], solid: bool) -> None:
    """Make `wall` `solid`, or not, in the steps that lead to `frames`, and else the opposite."""
    values = {frame + side: not solid for frame in frames for side in (-1, 1)}
    values |= dict.fromkeys(frames, solid)
    for layer in objects.LAYERS:
        curve = _drive(wall, objects.SOLID, "frame", layer)
        curve.mute = layer in objects.spared_by(wall)
        _step_through(curve, values.items())
    # Blender's simulation waits for a body's transform, so this makes it wait for these drivers.
    _drive(wall, "scale", "1", _X, solid=(wall, f"{objects.SOLID}[0]"))


def _step_through(curve: FCurve, keys: Iterable[tuple[int, float]]) -> None:
    curve.extrapolation = "CONSTANT"
    for frame, value in keys:
        curve.keyframe_points.insert(frame, value).interpolation = "CONSTANT"


def _drive(
    owner: Object, path: str, expression: str, index: int = -1, /, **variables: _Variable
) -> FCurve:
    curve = owner.driver_add(path, index)
    curve.keyframe_points.clear()  # a new curve has keys or a modifier that pass its input on
    for modifier in list(curve.modifiers):
        curve.modifiers.remove(modifier)
    for name, (source, data_path) in variables.items():
        variable = curve.driver.variables.new()
        variable.name = name
        variable.targets[0].id, variable.targets[0].data_path = source, data_path
    curve.driver.expression = expression
    return curve


def _define(rig: Object, name: str, expression: str, /, **variables: _Variable) -> FCurve:
    rig[name] = 0.0
    return _drive(rig, f'["{name}"]', expression, **variables)


def _value(rig: Object, name: str) -> _Variable:
    return rig, f'["{name}"]'


def _entry(eye: Object, column: int, row: int) -> _Variable:
    return eye, f"matrix_world[{column}][{row}]"  # a data path counts columns first


def _axis(eye: Object, column: int) -> dict[str, _Variable]:
    return {name: _entry(eye, column, row) for row, name in enumerate("xyz")}


def _drive_eye(
    rig: Object, eye: Object, cameras: list[Object], keys: list[tuple[int, int]]
) -> None:
    # Blender switches `scene.camera` after it evaluates a frame, and never while it bakes.
    _step_through(_define(rig, "shot", "frame"), keys)
    for index, camera in enumerate(cameras):
        copy = eye.constraints.new("COPY_TRANSFORMS")
        copy.target = camera
        _drive(eye, copy.path_from_id("influence"), f"shot == {index}", shot=_value(rig, "shot"))
    unit = eye.constraints.new("LIMIT_SCALE")
    for limit in ("min_x", "min_y", "min_z", "max_x", "max_y", "max_z"):
        setattr(unit, f"use_{limit}", True)
        setattr(unit, limit, 1.0)


def _drive_window(
    rig: Object, cameras: list[Object], aspect: float, near: float | None, far: float | None
) -> None:
    """Define `ortho` and a value for each face, as `query.view` does."""
    # A driver reads an enum as its number.
    shapes = (frame_shape(aspect, fit) for fit in ("AUTO", "HORIZONTAL", "VERTICAL"))
    width, height = (
        "({:.9g} if fit == 0 else {:.9g} if fit == 1 else {:.9g})".format(*sizes)
        for sizes in zip(*shapes, strict=True)
    )
    span = "(size if kind == 1 else (tall if fit == 2 else wide) / lens)"
    optics = {
        "kind": "type",
        "fit": "sensor_fit",
        "size": "ortho_scale",
        "wide": "sensor_width",
        "tall": "sensor_height",
        "lens": "lens",
    }
    formulas = {
        "ortho": ("kind == 1", {"kind": "type"}),
        "left": (f"{span} * (shift - {width} / 2)", optics | {"shift": "shift_x"}),
        "right": (f"{span} * (shift + {width} / 2)", optics | {"shift": "shift_x"}),
        "top": (f"{span} * (shift + {height} / 2)", optics | {"shift": "shift_y"}),
        "bottom": (f"{span} * (shift - {height} / 2)", optics | {"shift": "shift_y"}),
        "near": ("clip" if near is None else repr(max(near, MIN_NEAR)), {"clip": "clip_start"}),
        "far": ("clip" if far is None else repr(far), {"clip": "clip_end"}),
    }
    for name, (formula, inputs) in formulas.items():
        # An expression's length is limited, so each camera hands over to the next one.
        for index, camera in enumerate(cameras):
            variables = {key: (camera, f"data.{path}") for key, path in inputs.items()}
            expression = formula
            if index + 1 < len(cameras):
                expression = f"({formula}) if shot == {index} else later"
                variables |= {
                    "shot": _value(rig, "shot"),
                    "later": _value(rig, f"{name}{index + 1}"),
                }
            _define(rig, f"{name}{index or ''}", expression, **variables)


def _drive_hinge(rig: Object, eye: Object, hinge: int) -> None:
    """Define the yaw and pitch that lay a wall's X axis along the camera's `hinge` axis.

    Also define the other two axes, `side` and `back`, in the YZ plane of a wall so turned.
    """
    _define(rig, f"yaw{hinge}", "atan2(y, x)", **_axis(eye, hinge))
    _define(rig, f"pitch{hinge}", "atan2(-z, sqrt(x * x + y * y))", **_axis(eye, hinge))
    angles = {name: _value(rig, f"{name}{hinge}") for name in ("yaw", "pitch")}
    along_y = "y * cos(yaw) - x * sin(yaw)"
    along_z = "(x * cos(yaw) + y * sin(yaw)) * sin(pitch) + z * cos(pitch)"
    for name, column in (("side", 1 - hinge), ("back", _Z)):
        _define(rig, f"{name}_y{hinge}", along_y, **_axis(eye, column), **angles)
        _define(rig, f"{name}_z{hinge}", along_z, **_axis(eye, column), **angles)


def _drive_wall(wall: Object, face: str, rig: Object, eye: Object, margin: float) -> None:
    if face in _SIDES:
        hinge, sign = _SIDES[face]
        column, offset = 1 - hinge, "edge * ortho"
        y, z = (f"(1 - ortho) * edge * side_{axis} - back_{axis}" for axis in "yz")
    else:
        hinge, sign = _X, -1 if face == "near" else 1
        column, offset = _Z, "-edge"
        y, z = "side_y", "side_z"
    # (y, z) runs along the wall. Which way round decides where +Z points, and a mirror swaps it.
    way = f"({sign} if side_y * back_z > side_z * back_y else {-sign})"
    shared = {"edge": _value(rig, face), "ortho": _value(rig, "ortho")}
    axes = {key: _value(rig, f"{key}{hinge}") for key in ("side_y", "side_z", "back_y", "back_z")}
    _define(rig, f"roll_{face}", f"atan2({way} * ({z}), {way} * ({y}))", **shared, **axes)
    sources = {"roll": f"roll_{face}", "pitch": f"pitch{hinge}", "yaw": f"yaw{hinge}"}
    angles = {name: _value(rig, source) for name, source in sources.items()}
    for axis, name in enumerate(angles):
        _drive(wall, "rotation_euler", name, axis, **{name: angles[name]})
    for row, normal in enumerate(_NORMAL):
        entries = {"eye": _entry(eye, 3, row), "axis": _entry(eye, column, row)}
        expression = f"eye + {offset} * axis"
        if margin and face in _SIDES:
            expression += f" - ({normal}) * {margin!r}"
            entries |= angles
        _drive(wall, "location", expression, row, **shared, **entries)
