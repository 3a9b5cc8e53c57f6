"""Where a view sees a portal, and the view through it."""

from typing import NamedTuple

import numpy as np

from ..compile.rooms import polygons
from ..compile.rooms.sight import View
from ..model.scene import Array, Object

SQUARE = np.array([(-1, 0, -1, 1), (1, 0, -1, 1), (1, 0, 1, 1), (-1, 0, 1, 1)], float)
_HALF_TURN = np.diag([-1.0, -1.0, 1.0, 1.0])


class Window(NamedTuple):
    portal: Object
    area: float
    """In screens."""
    view: View
    corners: Array
    """Of the aperture, as `projected` gives them."""


def projected(view: View, points: Array) -> Array:
    """Return x and y times w, the distance, and w."""
    rows = view.to_view[[0, 1, 2, 2 + view.camera.orthographic]]
    return points @ rows[:, :3].T + rows[:, 3]


def aperture_of(portal: Object) -> Array:
    """Return the matrix of a square from -1 to 1 in X and Z."""
    assert portal.portal
    return portal.world * (portal.portal.width / 2, 1, portal.portal.height / 2, 1)


def front_of(aperture: Array) -> Array:
    """Return its plane, as a unit normal toward its front and a constant."""
    normal = -aperture[:3, 1] / np.linalg.norm(aperture[:3, 1])
    return np.append(normal, -normal @ aperture[:3, 3])


def window_of(view: View, portal: Object) -> Window | None:
    settings, aperture = portal.portal, aperture_of(portal)
    assert settings and settings.partner
    if front_of(aperture) @ view.place <= 0:
        return None
    points = SQUARE @ aperture.T
    if view.exit is not None and (points @ front_of(view.exit)).max() < 0.01:
        return None
    corners = projected(view, points[:, :3])
    left, bottom, right, top = view.window
    outline = [(x, y, w) for x, y, _, w in corners.tolist()]
    for side in (
        (0, 0, 1, -1e-6),
        (1, 0, -left, 0),
        (-1, 0, right, 0),
        (0, 1, -bottom, 0),
        (0, -1, top, 0),
    ):
        outline = outline and polygons.split(outline, side, 0)[0]
    if len(outline) < 3 or corners[:, 2].min() > view.camera.frame[5]:
        return None
    flat = [(x / w, y / w, 0.0) for x, y, w in outline]
    area = polygons.area(flat) / 4
    if settings.ellipse and corners[:, 2].min() > 0:
        area = min(
            area, np.pi / 4 * polygons.area([(x / w, y / w, 0) for x, y, _, w in corners]) / 4
        )
    box = (*np.min(flat, axis=0)[:2], *np.max(flat, axis=0)[:2])
    eye = settings.partner.world @ _HALF_TURN @ np.linalg.inv(portal.world) @ view.eye
    return Window(portal, area, View(eye, view.camera, box, aperture_of(settings.partner)), corners)
