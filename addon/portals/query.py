"""What the rest of the add-on asks about portals."""

from collections.abc import Iterator

import bpy
from bpy.types import Object, Scene, ViewLayer

from ..problems import Problem
from ..visibility import exported_objects
from .geometry import scale_fault
from .pairing import mutual_partner, partner_settings

_SCALE_FAULTS = {
    "ZERO": "has a scale of zero. Clear its scale (Alt+S)",
    "NEGATIVE": "is mirrored by a negative scale. Clear that, and turn it instead",
    "UNEVEN": "is stretched or sheared. Give it and its parents the same scale on every axis, "
    "and shape it with Width and Height",
}


def is_portal(obj: Object) -> bool:
    """Whether `obj` is a portal, paired or not. Its mesh and instances are never scenery."""
    return obj.liminal64.portal.enabled


def _share_a_scene(first: Object, second: Object) -> bool:
    members = (scene.objects[:] for scene in bpy.data.scenes)
    return any(first in objects and second in objects for objects in members)


def partner_of(obj: Object) -> Object | None:
    """Return the other end of the pair: a portal in the same scene that names `obj` in turn."""
    partner = mutual_partner(obj)
    # An object that was deleted in the viewport lives on in the file while its partner names it.
    if partner and is_portal(obj) and _share_a_scene(obj, partner):
        return partner
    return None


def can_enter(obj: Object) -> bool:
    """Whether `obj` shows a view and can be crossed: it is paired, and not a one-way exit."""
    return partner_of(obj) is not None and obj.liminal64.portal.direction != "EXIT"


def problems(scene: Scene, view_layer: ViewLayer) -> list[Problem]:
    """Return what is wrong with the portals that an export would include."""
    exported = exported_objects(view_layer)
    return [
        problem
        for obj in sorted(filter(is_portal, exported), key=lambda obj: obj.name)
        for problem in portal_problems(obj, scene, exported)
    ]


def portal_problems(obj: Object, scene: Scene, exported: set[Object]) -> Iterator[Problem]:
    """Yield what is wrong with one portal, given the objects that are part of the game."""
    subject = f'Portal "{obj.name}"'
    if fault := _link_fault(obj, scene, exported):
        yield Problem("WARNING", f"{subject} {fault}", obj.name)
    if fault := scale_fault(obj.matrix_world):
        yield Problem("ERROR", f"{subject} {_SCALE_FAULTS[fault]}", obj.name)
    if partner := partner_of(obj):
        other = partner.liminal64.portal
        differing = [
            other.bl_rna.properties[name].name
            for name, value in partner_settings(obj).items()
            if getattr(other, name) != value
        ]
        if differing:
            yield Problem(
                "ERROR",
                f'{subject} and its partner "{partner.name}" differ in {", ".join(differing)}. '
                "Set that again on either end, or link them again",
                obj.name,
            )


def _link_fault(obj: Object, scene: Scene, exported: set[Object]) -> str | None:
    named = obj.liminal64.portal.partner
    if named is None:
        return "has no partner, so it leads nowhere. Link it to another object, or delete it"
    if scene not in named.users_scene:
        return f'has lost its partner: "{named.name}" is not in this scene. Link it to another'
    if partner_of(obj) is None:
        return (
            f'leads nowhere: "{named.name}" is not paired with it. Link it to another object. '
            "To copy a pair, duplicate both ends together"
        )
    if named not in exported:
        return (
            f'leads nowhere: its partner "{named.name}" is in a collection that is excluded or '
            "disabled in renders. Enable that collection"
        )
    return None
