"""The settings of a portal, and of all portals in a scene."""

from bpy.props import (
    BoolProperty,
    EnumProperty,
    FloatProperty,
    FloatVectorProperty,
    IntProperty,
    PointerProperty,
)
from bpy.types import Context, Mesh, Object, PropertyGroup

from ..library import overridable
from . import pairing, surface


def _partner_changed(self: "PortalSettings", _context: Context) -> None:
    if not pairing.is_writing():
        pairing.adopt_partner(self.id_data)
        surface.refresh_all()


def _setting_changed(self: "PortalSettings", _context: Context) -> None:
    if not pairing.is_writing():
        pairing.share_settings(self.id_data)
        for obj in filter(None, (self.id_data, self.partner)):
            surface.refresh(obj)


def _may_be_partner(self: "PortalSettings", other: Object) -> bool:
    return other != self.id_data and other.type in pairing.OBJECT_TYPES and not other.library


@overridable
class PortalSettings(PropertyGroup):
    enabled: BoolProperty(
        name="Portal",
        description="Make this object a portal. Giving it a partner turns this on",
        options=set(),
        update=_setting_changed,
    )
    partner: PointerProperty(
        name="Partner",
        description="The other end of the pair. It takes on this end's settings",
        type=Object,
        poll=_may_be_partner,
        update=_partner_changed,
    )
    width: FloatProperty(
        name="Width",
        description="Width of both apertures, before each object's scale",
        subtype="DISTANCE",
        default=1.2,
        min=0.01,
        options=set(),
        update=_setting_changed,
    )
    height: FloatProperty(
        name="Height",
        description="Height of both apertures, before each object's scale",
        subtype="DISTANCE",
        default=2.2,
        min=0.01,
        options=set(),
        update=_setting_changed,
    )
    shape: EnumProperty(
        name="Shape",
        description="Outline of both apertures",
        items=(
            ("RECTANGLE", "Rectangle", "A doorway with square corners", 0),
            ("ELLIPSE", "Ellipse", "An oval that touches the rectangle's four sides", 1),
        ),
        options=set(),
        update=_setting_changed,
    )
    direction: EnumProperty(
        name="Direction",
        description="Which way the pair can be seen through and crossed",
        items=(
            ("BOTH", "Both Ways", "Either end leads to the other", 0),
            ("ENTRY", "Entry Only", "One way: this end leads to its partner", 1),
            ("EXIT", "Exit Only", "One way: this end shows nothing and is not crossed", 2),
        ),
        options=set(),
        update=_setting_changed,
    )
    carry_gravity: BoolProperty(
        name="Carry Gravity",
        description="Turn a traveller's gravity with it, so that it can step out onto a wall",
        options=set(),
        update=_setting_changed,
    )
    time_offset: FloatProperty(
        name="Time Offset",
        description="Seconds that entering this end adds to the clock. The partner takes them off",
        subtype="TIME_ABSOLUTE",
        unit="TIME_ABSOLUTE",
        step=10,
        options=set(),
        update=_setting_changed,
    )
    original_mesh: PointerProperty(
        name="Original Mesh",
        description="The mesh that the object gets back when it stops being a portal",
        type=Mesh,
        options={"HIDDEN"},
    )


@overridable
class ScenePortalSettings(PropertyGroup):
    depth: IntProperty(
        name="Depth",
        description="How many portals deep one can see, here and on the console",
        default=2,
        min=1,
        max=4,
        options=set(),
    )
    views: IntProperty(
        name="Views",
        description="Most portal views in a frame, here and on the console. The largest come first",
        default=6,
        min=1,
        max=15,
        options=set(),
    )
    color: FloatVectorProperty(
        name="Limit Colour",
        description="Flat colour of a portal that is past the depth or the budget of views",
        subtype="COLOR",
        default=(0.02, 0.03, 0.08),
        min=0.0,
        max=1.0,
        options=set(),
    )
    use_preview: BoolProperty(
        name="Live Preview",
        description="See through portals in the viewport",
        default=True,
        options=set(),
    )
    resolution: IntProperty(
        name="Resolution",
        description="Resolution of the views through portals. Lower is faster",
        subtype="PERCENTAGE",
        default=100,
        min=10,
        max=100,
        options=set(),
    )
    use_console_resolution: BoolProperty(
        name="Console Pixels",
        description="Draw the views through portals with the pixels of a 320x240 screen",
        options=set(),
    )


CLASSES = (
    PortalSettings,
    ScenePortalSettings,
)
