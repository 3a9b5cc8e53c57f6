"""Which camera is the active one on each frame."""

from bpy.types import Object, Scene


def camera_cuts(scene: Scene) -> list[tuple[int, Object]]:
    """Return the frames at which each camera takes over, in order, by Blender's rule for markers.

    The first camera also holds before its frame. A scene with no camera gives an empty list.
    """
    cuts: dict[int, Object] = {}
    for marker in scene.timeline_markers:
        if marker.camera and not marker.camera.hide_render:
            cuts.setdefault(marker.frame, marker.camera)
    if not cuts and scene.camera:
        return [(0, scene.camera)]
    return sorted(cuts.items())


def active_cameras(scene: Scene) -> list[Object]:
    """Return every camera that is active on some frame."""
    return list(dict.fromkeys(camera for _, camera in camera_cuts(scene)))
