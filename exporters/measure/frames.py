"""Plans a frame much as the runtime does, and counts the work in it."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field

import numpy as np

from ..compile.rooms import fixtures, sight
from ..compile.rooms.sight import View
from ..compile.scene import CompiledScene
from ..format.constants import SCREEN_HEIGHT, SCREEN_WIDTH
from ..format.materials import MaterialFlag
from ..format.schema import NONE
from ..model.scene import Array, Scene
from . import costs, pixels, windows
from .models import Models
from .windows import Window

_SMALL = 1 / 1000  # of a view's box; smaller triangles are not sampled
_SMALL_PASSING = 0.7  # the share of their pixels that is taken to pass
_FLUSH = 0.003  # metres


@dataclass
class Work:
    """That of one view."""

    portal: str = ""
    """The one in the camera's own view through which it is seen."""
    counts: defaultdict[str, float] = field(default_factory=lambda: defaultdict(float))
    """By the names in `costs`."""
    fill_us: float = 0.0
    blended_us: float = 0.0
    """The part of that which is transparent."""
    triangles: Counter[str] = field(default_factory=Counter)
    """By the name of their object."""


class Planner:
    def __init__(self, scene: Scene, compiled: CompiledScene, models: Models) -> None:
        self._scene, self._models, sections = scene, models, compiled.sections
        self._portals = [
            obj
            for obj in scene.objects
            if obj.portal and obj.portal.partner and not obj.portal.exit_only
            if not (obj.hidden or obj.portal.partner.hidden) and np.linalg.det(obj.world) > 1e-12
        ]
        self._flags = sections["MATL"]["flags"][models.materials].astype(int)
        self._is_textured = sections["MATL"]["tiles"]["texture"][models.materials, 0] != NONE
        self._firsts = models.triangle_counts.cumsum() - models.triangle_counts
        self._fixture_counts = sections["CELL"]["contents"][:, 1]
        self._cells = None
        if len(sections["CELL"]):
            self._cells = sight.Cells(sections["CELL"], sections["OPEN"])
            self._boxes = self._sought(sections["FIXT"]["object"])
            self._held = fixtures.contents(
                sections["CELL"], self._boxes, sections["ROOM"]["slack"][0]
            )

    def _sought(self, fixed: Array) -> fixtures.Boxes:
        """Return the box by which each batch is looked for in the cells, and then each portal."""
        models = self._models
        _, firsts, places = np.unique(models.owners, return_index=True, return_inverse=True)
        halves = np.abs(models.axes).sum(axis=1)
        low = np.minimum.reduceat(models.centers - halves, firsts)[places]
        high = np.maximum.reduceat(models.centers + halves, firsts)[places]
        has_own = np.bincount(fixed, minlength=len(self._scene.objects))[models.owners] > 1
        has_own |= np.bincount(places)[places] == 1
        centers = np.where(has_own[:, None], models.centers, (low + high) / 2)
        axes = np.where(has_own[:, None, None], models.axes, (high - low)[:, None] / 2 * np.eye(3))
        apertures = np.reshape([windows.aperture_of(obj) for obj in self._portals], (-1, 4, 4))
        flat = apertures[:, :3, :3].transpose(0, 2, 1) * np.array([[1], [0.05], [1]])
        centers, axes = np.concatenate([centers, apertures[:, :3, 3]]), np.concatenate([axes, flat])
        return fixtures.Boxes(np.arange(len(axes)), centers, axes, np.zeros(len(axes), int))

    def frame(self, view: View) -> list[Work]:
        """Return the work of each view, with that of the step in the first."""
        scene = self._scene
        works: list[Work] = []
        waiting: list[tuple[float, int, str, View]] = [(1.0, 0, "", view)]
        while waiting and len(works) <= scene.portal_views:
            waiting.sort(key=lambda each: each[0])
            area, depth, portal, view = waiting.pop()
            works.append(work := Work(portal))
            for each in self._plan(view, area, work):
                if depth < scene.portal_depth and each.area * SCREEN_WIDTH * SCREEN_HEIGHT >= 1:
                    waiting.append((each.area, depth + 1, portal or each.portal.name, each.view))
        works[0].fill_us += costs.CLEAR * (1 + scene.clears)
        works[0].counts["frames"] = 1
        works[0].counts["players"] = sum(
            bool(o.physics and o.physics.is_player) for o in scene.objects
        )
        works[0].counts["moving objects"] = sum(not (o.is_still or o.hidden) for o in scene.objects)
        return works

    def _past_walls(self, view: View, work: Work) -> Array:
        """Return whether the walls leave each batch in sight, and then each portal."""
        if self._cells is None:
            work.counts["objects"] = len(self._scene.objects)
            return np.ones(len(self._flags) + len(self._portals), bool)
        glimpses = self._cells.flood(view)
        work.counts["openings"] = glimpses.openings
        work.counts["fixtures"] = int(self._fixture_counts[glimpses.leaves].sum())
        on_screen, _ = view.project(self._boxes.centers, self._boxes.halves())
        return sight.in_sight(glimpses, self._held, on_screen)[0]

    def _plan(self, view: View, area: float, work: Work) -> list[Window]:
        models, counts = self._models, work.counts
        unhidden = self._past_walls(view, work)
        portals = (
            p for p, seen in zip(self._portals, unhidden[len(self._flags) :], strict=True) if seen
        )
        found = [each for portal in portals if (each := windows.window_of(view, portal))]
        counts["views"], counts["portals tried"] = 1, len(self._portals)

        shift = view.eye[:3, 3] - self._scene.camera.world[:3, 3]
        centers = models.centers + models.follows_camera[:, None] * shift
        unhidden = unhidden[: len(centers)] | models.follows_camera
        is_seen, is_across = unhidden.copy(), np.zeros(len(centers), bool)
        for plane in _sides(view):
            is_seen &= (
                centers @ plane[:3] + plane[3] + np.abs(models.axes @ plane[:3]).sum(axis=1) >= 0
            )
        limits = [] if view.exit is None else [view.exit]
        limits += [windows.aperture_of(each.portal) for each in found if each.area > 0.9999 * area]
        for aperture in limits:
            plane = windows.front_of(aperture)
            heights, reaches = (
                centers @ plane[:3] + plane[3],
                np.abs(models.axes @ plane[:3]).sum(axis=1),
            )
            is_seen &= heights + reaches > _FLUSH
            is_across |= (aperture is view.exit) & (heights < reaches) & ~models.follows_camera
        rows = np.flatnonzero(is_seen)
        counts["batches tried"] = int(
            (unhidden & np.isin(models.owners, models.owners[rows])).sum()
        )
        counts["loads across exits"] = int(is_across[rows].sum())
        self._count_batches(rows, work)
        self._count_triangles(view, area, rows, shift, found, work)
        return found

    def _count_batches(self, rows: Array, work: Work) -> None:
        models, counts = self._models, work.counts
        owners, materials, vertices = (
            models.owners[rows],
            models.materials[rows],
            models.vertices[rows],
        )
        is_lit = self._flags[rows] & MaterialFlag.LIT > 0
        lamps = models.lamps[rows] * is_lit + (self._scene.fog_start > 0)
        distinct, firsts = np.unique(owners, return_index=True)
        follows_on = (np.diff(rows) == 1) & (np.diff(owners) == 0) & (np.diff(materials) == 0)
        counts["instances"], counts["loads"] = len(distinct), len(rows)
        counts["lights of instances"] = int((models.suns[rows] + models.lamps[rows])[firsts].sum())
        counts["draws"] = len(rows) - int(follows_on.sum())
        counts["materials"] = len(np.unique(materials))
        counts["vertices"] = int(vertices.sum())
        counts["vertices times suns"] = int(vertices @ (models.suns[rows] * is_lit))
        counts["vertices times lamps"] = int(vertices @ lamps)
        totals = np.bincount(owners, models.triangle_counts[rows])
        for owner in distinct:
            work.triangles[self._scene.objects[owner].selectable_name] += int(totals[owner])

    def _count_triangles(
        self, view: View, area: float, rows: Array, shift: Array, found: list[Window], work: Work
    ) -> None:
        models, counts = self._models, work.counts
        is_blended = self._flags[rows] & MaterialFlag.BLEND > 0
        rows = rows[np.lexsort([models.materials[rows], models.follows_camera[rows], is_blended])]
        sizes = models.triangle_counts[rows]
        batches = rows.repeat(sizes)
        numbers = np.arange(len(batches)) + (self._firsts[rows] - (sizes.cumsum() - sizes)).repeat(
            sizes
        )
        points = models.triangles[numbers]
        points[models.follows_camera[batches]] += shift
        corners = windows.projected(view, points.reshape(-1, 3)).reshape(-1, 3, 4)
        outlines, flags = (
            pixels.outlines(corners, view.window, view.camera.frame[4]),
            self._flags[batches],
        )
        culling = np.where(outlines.looks_front, MaterialFlag.CULL_FRONT, MaterialFlag.CULL_BACK)
        is_drawn = outlines.is_on_screen & (flags & culling == 0)
        counts["triangles"], counts["drawn triangles"] = len(batches), int(is_drawn.sum())
        counts["textured triangles"] = int((is_drawn & self._is_textured[batches]).sum())
        counts["clipped triangles"] = int((outlines.is_on_screen & outlines.is_clipped).sum())
        shown = is_drawn & (outlines.scanlines > 0)
        work.fill_us += (
            costs.PRIMITIVE * shown.sum() + costs.SCANLINE * outlines.scanlines[shown].sum()
        )
        _charge_pixels(view, area, corners[shown], outlines.areas[shown], flags[shown], found, work)


def _sides(view: View) -> Array:
    """Return the planes in the world that face into a view."""
    x, y, z, one = view.to_view
    w, (left, bottom, right, top) = one if view.camera.orthographic else z, view.window
    near, far = view.camera.frame[4:]
    return np.array(
        [x - left * w, right * w - x, y - bottom * w, top * w - y, z - near * one, far * one - z]
    )


def _charge_pixels(
    view: View,
    area: float,
    corners: Array,
    areas: Array,
    flags: Array,
    found: list[Window],
    work: Work,
) -> None:
    left, bottom, right, top = view.window
    box, samples = (right - left) * (top - bottom) / 4, pixels.samples_in(view.window)
    # Masking the rest of the box and unmasking it, and sealing each window within.
    work.fill_us += costs.PASSING[0, 0] * (
        2 * max(box - area, 0) + sum(each.area for each in found)
    )
    seals = np.reshape([each.corners[[[0, 1, 2], [0, 2, 3]]] for each in found], (-1, 3, 4))
    start = 0.99 * pixels.distances(seals, samples).min(axis=0, initial=np.inf)

    is_large = areas > _SMALL * box
    far = pixels.distances(corners[is_large], samples)
    if view.exit is not None:
        exit_ = windows.projected(view, (windows.SQUARE @ view.exit.T)[:, :3])[
            [[0, 1, 2], [0, 2, 3]]
        ]
        threshold = pixels.distances(exit_, samples).min(axis=0)
        start[np.isinf(threshold)] = 0
        far[far < np.nan_to_num(threshold, posinf=0) + _FLUSH] = np.inf
    blends = flags & MaterialFlag.BLEND > 0
    covered, passed = areas.copy(), areas * _SMALL_PASSING
    covered[is_large] = box * np.isfinite(far).mean(axis=1)
    passed[is_large] = box * pixels.passing(far, ~blends[is_large], start).mean(axis=1)
    fogs_apart = flags & (MaterialFlag.FOG | MaterialFlag.CLIP) == MaterialFlag.FOG
    mode = blends * 1, ((flags & MaterialFlag.TWO_CYCLES > 0) | fogs_apart) * 1
    each = passed * costs.PASSING[mode] + (covered - passed) * costs.FAILING[mode]
    work.fill_us += float(each.sum())
    work.blended_us = float(each[blends].sum())
