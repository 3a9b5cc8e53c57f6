"""Plans a frame much as the runtime does, and counts the work in it."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field

import numpy as np

from ..compile.rooms import fixtures, sight
from ..compile.rooms.sight import View
from ..compile.scene import CompiledScene
from ..format.constants import SCREEN_HEIGHT, SCREEN_WIDTH
from ..format.materials import MaterialFlag
from ..model.scene import Array, Object, Scene
from . import costs, pixels, windows
from .models import Models
from .windows import Window, aperture_of

_WHOLE = 0.9999  # the share of a view from which a portal fills it
_LARGE = 0.3  # a radius over a distance
_FLUSH = 0.003  # metres
_LOADS_PER_DRAW, _SPARE_LOADS = 2, 16  # as in runtime/n64/backfaces.c
_SIFTED_OUT = 0.8  # the share of a batch's back faces that the CPU is taken to find
_ONE_SIDED = MaterialFlag.CULL_BACK | MaterialFlag.CULL_FRONT


@dataclass
class Work:
    """What the console does to draw one view."""

    portal: str = ""
    """The portal in the camera's own view through which this view is seen."""
    counts: defaultdict[str, float] = field(default_factory=lambda: defaultdict(float))
    """By the names in `costs`."""
    fill_us: float = 0.0
    blended_us: float = 0.0
    """The part of `fill_us` that transparent surfaces take."""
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
        self._is_floor = models.floors()
        self._firsts = models.triangle_counts.cumsum() - models.triangle_counts
        numbers = {obj: number for number, obj in enumerate(scene.objects)}
        # A rig's skins share one instance, which is counted as its armature's.
        self._instances = np.array([numbers[obj.deformer or obj] for obj in scene.objects])
        is_rigid = np.array([not obj.deformer for obj in scene.objects])[models.owners]
        self._may_sift = is_rigid & (self._flags & _ONE_SIDED > 0)
        self._bone_counts = np.zeros(len(numbers), int)
        self._bone_counts[[bool(obj.rig) for obj in numbers]] = sections["RIGS"]["bones"][:, 1]
        self._fixture_counts = sections["CELL"]["contents"][:, 1]
        self._cells = None
        if len(sections["CELL"]):
            self._cells = sight.Cells(sections["CELL"], sections["OPEN"])
            boxes, slack = self._sought(compiled), sections["ROOM"]["slack"][0]
            self._contents = fixtures.Contents(sections["CELL"], boxes, slack)

    def _sought(self, compiled: CompiledScene) -> fixtures.Boxes:
        """Return the box by which each batch is looked for: its fixture's, or its sphere's."""
        fixed, objects = compiled.sections["FIXT"], self._scene.objects
        owners, spheres = self._models.owners, self._models.spheres
        centers, axes = spheres[:, :3].copy(), spheres[:, 3, None, None] * np.eye(3)
        still = fixtures.boxes_of([objects[n] for n in np.unique(fixed)], compiled.meshes)
        counts = np.bincount(fixed, minlength=len(objects))[owners]
        places = np.arange(len(owners)) - owners.searchsorted(owners)
        rows = (fixed.searchsorted(owners) + places * (counts > 1))[counts > 0]
        centers[counts > 0], axes[counts > 0] = still.centers[rows], still.axes[rows]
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
        _sift(works)
        works[0].fill_us += costs.CLEAR * (1 + scene.clears)
        works[0].counts["frames"] = 1
        works[0].counts["players"] = sum(
            bool(o.physics and o.physics.is_player) for o in scene.objects
        )
        works[0].counts["moving objects"] = sum(
            not ((o.deformer or o).is_still or o.hidden) for o in scene.objects
        )
        return works

    def _past_walls(self, view: View, work: Work) -> tuple[Array, list[Window]]:
        """Return whether the walls leave each batch in sight, and the portals that they do."""
        found = [each for portal in self._portals if (each := windows.window_of(view, portal))]
        if self._cells is None:
            work.counts["objects"] = len(self._scene.objects)
            return np.ones(len(self._flags), bool), found
        cells, seen = self._cells, self._cells.flood(view)
        work.counts["openings"] = seen.openings
        work.counts["fixtures"] = int(self._fixture_counts[seen.leaves].sum())
        return seen.shows(view, self._contents), [
            each
            for each in found
            if seen.meets(cells.round_aperture(view, aperture_of(each.portal)), each.view.window)
        ]

    def _plan(self, view: View, area: float, work: Work) -> list[Window]:
        models, counts = self._models, work.counts
        unhidden, found = self._past_walls(view, work)
        counts["views"], counts["portals tried"] = 1, len(self._portals)

        unhidden |= models.follows_camera
        _, highs = self._spans(view, _sides(view))
        is_seen = unhidden & (highs >= 0).all(axis=1)
        if view.exit is not None:
            lows, highs = self._spans(view, windows.front_of(view.exit)[None])
            is_seen &= highs[:, 0] > _FLUSH
            is_across = is_seen & (lows[:, 0] < 0) & ~models.follows_camera
            counts["loads across exits"] = int(is_across.sum())
        rows = np.flatnonzero(is_seen)
        counts["batches tried"] = int(np.isin(models.owners[unhidden], models.owners[rows]).sum())
        for each in found:
            if each.area > _WHOLE * area:
                rows = self._before(each.portal, view, rows)
        if len(rows):
            self._count_batches(rows, work)
            self._count_triangles(view, area, rows, found, work)
        return found

    def _shift(self, view: View) -> Array:
        """Return how far what follows the camera has gone with it."""
        return view.eye[:3, 3] - self._scene.camera.world[:3, 3]

    def _spans(self, view: View, planes: Array) -> tuple[Array, Array]:
        """Return each batch's least and greatest height in front of each plane."""
        centers = self._models.centers + self._models.follows_camera[:, None] * self._shift(view)
        heights = centers @ planes[:, :3].T + planes[:, 3]
        reaches = np.abs(self._models.axes @ planes[:, :3].T).sum(axis=1)
        return heights - reaches, heights + reaches

    def _triangles(self, view: View, rows: Array) -> tuple[Array, Array]:
        """Return the triangles of those batches, and the batch of each."""
        sizes = self._models.triangle_counts[rows]
        batches = rows.repeat(sizes)
        skipped = self._firsts[rows] - (sizes.cumsum() - sizes)
        points = self._models.triangles[np.arange(len(batches)) + skipped.repeat(sizes)]
        points[self._models.follows_camera[batches]] += self._shift(view)
        return points, batches

    def _before(self, portal: Object, view: View, rows: Array) -> Array:
        """Return the batches that show in front of a portal that fills the view."""
        front = windows.front_of(aperture_of(portal))
        front[3] -= _FLUSH
        planes = np.vstack([_sides(view), front])
        points, batches = self._triangles(view, rows)
        is_hidden = (points @ planes[:, :3].T + planes[:, 3] < 0).all(axis=1).any(axis=1)
        return np.unique(batches[~is_hidden])

    def _count_batches(self, rows: Array, work: Work) -> None:
        models, counts = self._models, work.counts
        owners, materials, vertices = (
            models.owners[rows],
            models.materials[rows],
            models.vertices[rows],
        )
        is_lit = self._flags[rows] & MaterialFlag.LIT > 0
        lamps = models.lamps[rows] * is_lit + (self._scene.fog_start > 0)
        distinct = np.unique(owners)
        instances, firsts = np.unique(self._instances[owners], return_index=True)
        follows_on = (np.diff(rows) == 1) & (np.diff(owners) == 0) & (np.diff(materials) == 0)
        counts["instances"], counts["loads"] = len(instances), len(rows)
        counts["lights of instances"] = int((models.suns[rows] + models.lamps[rows])[firsts].sum())
        counts["draws"] = len(rows) - int(follows_on.sum())
        counts["materials"] = len(np.unique(materials))
        counts["vertices"] = int(vertices.sum())
        counts["vertices times suns"] = int(vertices @ (models.suns[rows] * is_lit))
        counts["vertices times lamps"] = int(vertices @ lamps)
        is_reflecting = self._flags[rows] & MaterialFlag.SPHERE_MAP > 0
        counts["reflecting vertices"] = int(vertices @ is_reflecting)
        counts["posed bones"] = int(self._bone_counts[instances].sum())
        totals = np.bincount(owners, models.triangle_counts[rows])
        for owner in distinct:
            work.triangles[self._scene.objects[owner].selectable_name] += int(totals[owner])

    def _in_order(self, view: View, rows: Array) -> Array:
        """Return batches as runtime/core/draw/queue.c orders them."""
        models, z = self._models, view.to_view[2]
        middles, radii = (
            models.spheres[rows, :3] @ z[:3] + z[3],
            models.spheres[rows, 3] * np.linalg.norm(z[:3]),
        )
        bands = np.where(
            radii < _LARGE * middles, np.inf, np.log2((middles + radii).clip(2)).round()
        )
        is_blended = self._flags[rows] & MaterialFlag.BLEND > 0
        is_wall = ~self._is_floor[models.materials[rows]]
        return rows[np.lexsort([bands, is_wall, models.follows_camera[rows], is_blended])]

    def _is_siftable(self, view: View) -> Array:
        """Return whether each batch is one-sided, and far enough off to be sifted."""
        eye, models = view.place, self._models
        distances = np.linalg.norm(eye[:3] - eye[3] * models.centers, axis=1)
        return self._may_sift & (distances > 2 * eye[3] * np.linalg.norm(models.axes, axis=(1, 2)))

    def _count_triangles(
        self, view: View, area: float, rows: Array, found: list[Window], work: Work
    ) -> None:
        counts = work.counts
        points, batches = self._triangles(view, self._in_order(view, rows))
        corners = windows.projected(view, points.reshape(-1, 3)).reshape(-1, 3, 4)
        outlines = pixels.outlines(corners, view.window, view.camera.frame[4])
        flags = self._flags[batches]
        culling = np.where(outlines.looks_front, MaterialFlag.CULL_FRONT, MaterialFlag.CULL_BACK)
        is_drawn = outlines.is_on_screen & (flags & culling == 0)
        counts["triangles"], counts["drawn triangles"] = len(batches), int(is_drawn.sum())
        counts["clipped triangles"] = int((outlines.is_on_screen & outlines.is_clipped).sum())
        may_sift = self._is_siftable(view)[batches]
        counts["siftable triangles"] = int(may_sift.sum())
        counts["siftable back faces"] = int((may_sift & (flags & culling > 0)).sum())
        counts["clearings"] = len(pixels.clearings(view, found))
        shown = is_drawn & (outlines.scanlines > 0)
        work.fill_us += (
            costs.PRIMITIVE * shown.sum() + costs.SCANLINE * outlines.scanlines[shown].sum()
        )
        faces = corners[shown], outlines.areas[shown], flags[shown]
        times = pixels.times(view, found, *faces)
        work.blended_us = float(times[flags[shown] & MaterialFlag.BLEND > 0].sum())
        work.fill_us += float(times.sum()) + pixels.shapes_time(view, area, found)


def _sift(works: list[Work]) -> None:
    """In a frame that waits for the RSP, the CPU takes most back faces off its hands."""
    every = [work.counts for work in works]
    if sum(each["loads"] - _LOADS_PER_DRAW * each["draws"] for each in every) > _SPARE_LOADS:
        for counts in every:
            counts["sifted triangles"] = counts["siftable triangles"]
            counts["triangles"] -= _SIFTED_OUT * counts["siftable back faces"]


def _sides(view: View) -> Array:
    """Return the planes in the world that face into a view."""
    x, y, z, one = view.to_view
    w, (left, bottom, right, top) = one if view.camera.orthographic else z, view.window
    near, far = view.camera.frame[4:]
    return np.array(
        [x - left * w, right * w - x, y - bottom * w, top * w - y, z - near * one, far * one - z]
    )
