"""Objects, meshes and the scene that holds them. Matrices are 4x4, for column vectors."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from itertools import product
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..format.objects import Axis, ConstraintType
from ..format.physics import Gait
from .changes import LightTake
from .hud import Font, Picture
from .material import Material
from .physics import ObjectPhysics, ScenePhysics
from .rigs import Poses, Rig, Skin, Socket
from .rules import Rule
from .sounds import Audio, Foley, Speaker

Array = NDArray[Any]
Vector = tuple[float, ...]
PropertyValue = int | float | str | Vector


def transformed(matrix: Array, points: Array) -> Array:
    return points @ matrix[:3, :3].T + matrix[:3, 3]


@dataclass(eq=False)
class Surface:
    """The triangles of one material. Each array has a row a triangle, and in it one a corner."""

    material: Material
    vertices: Array
    """Indices into the mesh's positions."""
    normals: Array
    uvs: Array | None = None
    colors: Array | None = None
    """sRGB bytes with alpha."""
    piece: int = 0
    """Unless it is 0, blended surfaces that share it are sorted as one, and keep their order."""


@dataclass(eq=False)
class Mesh:
    """Objects that share a mesh share one instance of this."""

    name: str
    positions: Array
    surfaces: list[Surface]
    skin: Skin | None = None

    @cached_property
    def triangles(self) -> Array:
        return np.concatenate([surface.vertices for surface in self.surfaces])

    @cached_property
    def corners(self) -> Array:
        """The eight corners of the box round its faces."""
        used = self.positions.T.take(self.triangles.ravel(), 1)
        return np.array(list(product(*zip(used.min(axis=1), used.max(axis=1), strict=True))), float)


@dataclass(frozen=True)
class Light:
    color: Vector
    """The linear colour of a white surface that faces it: anywhere for a sun, else at 1 m."""
    is_sun: bool
    takes: dict[str, LightTake] = field(default_factory=dict, compare=False)
    """If it changes: by the name of the clip, which is empty for the world clock."""


@dataclass(frozen=True)
class Camera:
    frame: Vector
    """Left, right, bottom and top at unit distance, then the clip range."""
    orthographic: bool = False


@dataclass(frozen=True)
class Aim:
    """How a Look At turns its owner."""

    track_axis: Axis = Axis.X
    up_axis: Axis = Axis.X
    upright: bool = False
    faces_camera: bool = False


@dataclass(frozen=True)
class Constraint:
    type: ConstraintType
    channels: int
    target: Object | None
    offset: Vector
    """Position, quaternion and scale."""
    aim: Aim = Aim()
    bone: str = ""
    """Of the target."""


@dataclass(frozen=True)
class Portal:
    partner: Object | None
    width: float
    height: float
    ellipse: bool
    carries_gravity: bool
    exit_only: bool
    time_offset: float


@dataclass(eq=False)
class Motion:
    """An object at each of the scene's sample frames."""

    locals: Array
    visible: Array
    frames: Array | None = None
    """A camera's frame."""
    dynamic: Array | None = None
    """Whether a rigid body is simulated, if that changes. Otherwise it follows `locals`."""


@dataclass(eq=False)
class Object:
    name: str
    world: Array
    """As Blender shows it on the first frame."""
    local: Array
    """In its parent's space, before its constraint stack."""
    parent: Object | None = None
    hidden: bool = False
    is_instance: bool = False
    """A copy that its parent makes, through a collection, Geometry Nodes or particles."""
    is_stand_in: bool = False
    """The exporter made it: a socket, or for want of a camera or a light."""
    mesh: Mesh | None = None
    light: Light | None = None
    camera: Camera | None = None
    portal: Portal | None = None
    speaker: Speaker | None = None
    foley: Foley | None = None
    physics: ObjectPhysics | None = None
    motion: Motion | None = None
    rig: Rig | None = None
    deformer: Object | None = None
    """The armature that poses its mesh's skin."""
    socket: Socket | None = None
    gaits: dict[Gait, tuple[Object, str]] = field(default_factory=dict)
    """The object and the name of each clip that it moves with, if it is a character."""
    tags: tuple[str, ...] = ()
    properties: dict[str, PropertyValue] = field(default_factory=dict)
    constraints: list[Constraint] = field(default_factory=list)
    rules: list[Rule] = field(default_factory=list)

    @property
    def follows_camera(self) -> bool:
        obj: Object | None = self
        while obj and all(each.type != ConstraintType.COPY_CAMERA for each in obj.constraints):
            obj = obj.parent
        return obj is not None

    @property
    def is_still(self) -> bool:
        """It stands in sight as `world` and its mesh say, until a rule or code changes that."""
        obj: Object | None = self
        while obj and not (obj.motion or obj.constraints or obj.deformer or obj.socket):
            if obj.physics and obj.physics.is_free:
                return False
            obj = obj.parent
        return obj is None and not self.hidden

    @property
    def switches_body(self) -> bool:
        """Keyframes hand it to physics, or take it back."""
        return self.motion is not None and self.motion.dynamic is not None

    @property
    def selectable_name(self) -> str:
        """The name under which the user finds it in Blender."""
        return self.parent.selectable_name if self.is_instance and self.parent else self.name

    def corners(self) -> Array:
        """Return the corners of the box round its mesh, in world space."""
        assert self.mesh
        return transformed(self.world, self.mesh.corners)


@dataclass(frozen=True)
class Clip:
    """One of Blender's actions, as it plays on one object."""

    name: str
    object: Object
    frames: Array
    """At which its parts were sampled, counted from its first."""
    parts: dict[Object, Motion]
    is_two_way: bool
    poses: dict[Object, Poses] = field(default_factory=dict)
    """Of the armatures that it moves."""


@dataclass(eq=False)
class Scene:
    title: str
    objects: list[Object]
    """In the order of the file."""
    camera: Object
    cuts: list[tuple[float, Object]]
    """Frames here count from the scene's first."""
    sample_frames: Array
    frames_per_second: float
    frame_count: int
    loops: bool
    clears: bool
    """Whether each frame starts by painting the background."""
    background: Vector
    """Colours are linear."""
    ambient: Vector
    fog_start: float
    """Zero for no fog. Fog has the background's colour."""
    spare_objects: int
    portal_depth: int
    portal_views: int
    portal_color: Vector
    history: float
    physics: ScenePhysics
    rules: list[Rule]
    """Its own, which belong to no object."""
    clips: list[Clip]
    font: Font | None = None
    shown_variables: frozenset[str] = frozenset()
    """Those that its texts show, and that only other levels name."""
    arrivals: frozenset[Object] = frozenset()
    """The places at which a Go to Level starts this level."""
    audio: Audio = field(default_factory=Audio)
    uses_occlusion: bool = True
    is_frugal: bool = False
    """It has no room to store faces twice, or materials for their backs and for decals."""

    def all_rules(self) -> Iterator[tuple[Object | None, Rule]]:
        """Yield each rule with its owner, in the order of the file."""
        yield from ((None, rule) for rule in self.rules)
        yield from ((obj, rule) for obj in self.objects for rule in obj.rules)

    def places(self) -> list[Object]:
        """Return the objects that rules name as places, those of other levels too."""
        named = {action.place for _, rule in self.all_rules() for action in rule.actions}
        return [obj for obj in self.objects if obj in named or obj in self.arrivals]

    def variables(self) -> set[str]:
        named = {name for _, rule in self.all_rules() for name in rule.variables()}
        return named | self.shown_variables

    def saves(self) -> bool:
        return any(a.type.name == "SAVE" for _, rule in self.all_rules() for a in rule.actions)

    def pictures(self) -> list[Picture]:
        actions = (action for _, rule in self.all_rules() for action in rule.actions)
        return list(dict.fromkeys(action.picture for action in actions if action.picture))

    def mesh_users(self) -> dict[Mesh, list[Object]]:
        users: dict[Mesh, list[Object]] = {}
        for obj in self.objects:
            if obj.mesh:
                users.setdefault(obj.mesh, []).append(obj)
        return users
