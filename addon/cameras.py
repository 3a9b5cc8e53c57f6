"""Which camera is the active one on each frame."""

from typing import NamedTuple

from bpy.types import Object, Scene


class Shot(NamedTuple):
    """A camera, and the frame at which it becomes the active one."""

    frame: int
    camera: Object


def marked_shots(scene: Scene) -> list[Shot]:
    """Return the cuts that markers make, in order. The first also covers the frames before it."""
    cuts: dict[int, Object] = {}
    for marker in scene.timeline_markers:
        if (camera := marker.camera) and not camera.hide_render:
            cuts.setdefault(marker.frame, camera)
    return [Shot(frame, cuts[frame]) for frame in sorted(cuts)]


def camera_cuts(scene: Scene) -> list[Shot]:
    """Return the markers' shots, or else one for the scene's camera, if it has one."""
    return marked_shots(scene) or ([Shot(0, scene.camera)] if scene.camera else [])


def active_cameras(scene: Scene) -> list[Object]:
    """Return every camera that is active on some frame."""
    return list(dict.fromkeys(camera for _, camera in camera_cuts(scene)))
