"""The mesh of a player that has none, so that it can be seen through portals."""

import numpy as np

from .material import Material
from .physics import Player
from .scene import Array, Mesh, Surface

_SIDES = 8
_LATITUDES = (-90, -45, 0, 0, 45, 90)
"""Of the rings from the feet up, in degrees. The first three are on the lower cap."""
_SUIT, _VISOR = (235, 120, 40, 255), (30, 40, 60, 255)


def player_mesh(player: Player, scale: Array) -> Mesh:
    """Return a capsule with a visor toward +Y, for an object that has `scale`."""
    latitude = np.radians(_LATITUDES).repeat(_SIDES)
    longitude = np.tile(np.arange(_SIDES), len(_LATITUDES)) * 2 * np.pi / _SIDES
    across = np.cos(latitude)
    normals = np.stack(
        [across * np.cos(longitude), across * np.sin(longitude), np.sin(latitude)], 1
    )
    positions = normals * player.radius
    positions[:, 2] += np.repeat([player.radius, player.height - player.radius], 3 * _SIDES)

    suit: list[tuple[int, ...]] = []
    visor: list[tuple[int, ...]] = []
    for ring in range(len(_LATITUDES) - 1):
        for side in range(_SIDES):
            a, b = ring * _SIDES + side, ring * _SIDES + (side + 1) % _SIDES
            part = visor if ring == 3 and side in {1, 2} else suit
            if ring > 0:
                part.append((a, b, b + _SIDES))
            if ring < len(_LATITUDES) - 2:
                part.append((a, b + _SIDES, a + _SIDES))

    normals = normals * scale
    normals /= np.linalg.norm(normals, axis=1, keepdims=True)
    surfaces = [
        Surface(
            Material(name, primitive=color, cull_back=True),
            np.array(triangles),
            normals[triangles].astype(np.float32),
        )
        for name, color, triangles in (("Player", _SUIT, suit), ("Player's visor", _VISOR, visor))
    ]
    return Mesh("Player", (positions / scale).astype(np.float32), surfaces)
