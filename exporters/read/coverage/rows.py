"""The terms in which the table is written. Names are separated by spaces."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from bpy.types import ID, Driver, Scene, ViewLayer

from ....addon.problems import Severity
from ..film import Film
from ..unkeyed import keyed_curves

INTERFACE = "only the editors, the viewport or a tool use it"
OUTPUT = "it concerns the files or the passes that a render writes"
QUALITY = "it trades a render's time against its noise or fineness"
SHADOWS = "it shapes shadows, reflections or bounces, which only a bake has"
DETAIL = "it is a detail of something that is reported"


class Site(NamedTuple):
    """Where a setting was met."""

    scene: Scene
    layer: ViewLayer
    bodies: set[tuple[bool, ...]]
    """The collision collections of each kind of dynamic body. Empty if the scene has none."""
    is_copied: bool = False
    """Its object is in the game as part of an instance."""

    @property
    def uses_cycles(self) -> bool:
        return Film.of(self.scene).uses_cycles


@dataclass(frozen=True)
class Gap:
    """What is said of a setting that the game does not carry out."""

    matters: Callable[[Any, Site], object]
    """Is given the setting's owner."""
    message: str
    """`{object}` and `{name}` stand for the quoted names of the object and of the owner."""
    severity: Severity = "NOTE"


@dataclass(frozen=True)
class Row:
    """The properties of one of Blender's types, less those that it inherits."""

    carried: str = ""
    reported: Mapping[str, Gap | None] = field(default_factory=dict)
    """None where the code that reads the setting reports it."""
    no_effect: Mapping[str, str] = field(default_factory=dict)
    """By the reason."""

    def names(self) -> list[str]:
        return " ".join([self.carried, *self.reported, *self.no_effect.values()]).split()


def _follows_the_frame(driver: Driver) -> bool:
    """It reads the frame, or something with keyframes."""
    targets = [target for variable in driver.variables for target in variable.targets]
    return (driver.type == "SCRIPTED" and "frame" in driver.expression) or any(
        target.data_path.startswith("frame_") or keyed_curves(target.id) for target in targets
    )


def changing_paths(data: ID | None) -> Iterator[str]:
    """Yield the path of each setting whose keyframes differ, or whose driver follows the frame."""
    for curve in getattr(getattr(data, "animation_data", None), "drivers", ()):
        if not curve.mute and _follows_the_frame(curve.driver):
            yield curve.data_path
    for curve in keyed_curves(data):
        values = {point.co[1] for point in curve.keyframe_points}
        if not curve.mute and (len(values) > 1 or curve.modifiers):
            yield curve.data_path


def is_keyed(*starts: str) -> Callable[[Any, Site], bool]:
    """Return a test for changing settings whose paths start so, also among the owner's nodes."""

    def test(data: Any, _: Site) -> bool:
        owners = data, getattr(data, "node_tree", None)
        return any(path.startswith(starts) for each in owners for path in changing_paths(each))

    return test
