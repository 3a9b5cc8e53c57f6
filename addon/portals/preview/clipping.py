"""Cuts a Solid view at a portal's exit, with the viewport's own clipping planes.

Solid shading takes the direction to the eye from the point at half the depth range. Under an
oblique projection that point can be behind the eye, and every surface turns dark.
"""

from collections.abc import Iterator
from contextlib import contextmanager

import bpy
from bpy.types import Region, RegionView3D, SpaceView3D

from ..geometry import Array

_OPEN = [0.0, 0.0, 0.0, 64.0]  # cuts nothing, and marks a region as ready


def is_ready(space: SpaceView3D, view: RegionView3D) -> bool:
    """Other kinds of shading need no planes, and Blender 5 refuses them any."""
    solid = space.shading.type == "SOLID"
    return not solid or view.use_clip_planes or list(view.clip_planes[0]) == _OPEN


def prepare(space: SpaceView3D, region: Region) -> None:
    """Have Blender allocate a clipping box of no size, without which it ignores the planes."""
    view = region.data or space.region_3d  # a region has no data until it is shown
    if is_ready(space, view):
        return
    screen, area = next(
        (screen, area)
        for screen in bpy.data.screens
        for area in screen.areas
        if region in area.regions[:]
    )
    windows = (window for window in bpy.context.window_manager.windows if window.screen == screen)
    window = next(windows, bpy.context.window)
    with bpy.context.temp_override(window=window, screen=screen, area=area, region=region):
        bpy.ops.view3d.clip_border(xmin=0, xmax=0, ymin=0, ymax=0)
    view.use_clip_planes = False
    view.clip_planes = [_OPEN] * 6


@contextmanager
def cut_at(view: RegionView3D, plane: Array) -> Iterator[None]:
    """Keep only what is on the positive side of a world-space plane."""
    before = view.use_clip_planes, [list(row) for row in view.clip_planes]
    view.use_clip_planes, view.clip_planes = True, [plane.tolist(), *[_OPEN] * 5]
    try:
        yield
    finally:
        view.use_clip_planes, view.clip_planes = before
