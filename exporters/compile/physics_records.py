"""The physics records of scene.l64. runtime/core/physics/records.h declares the same in C."""

import numpy as np

from .records import F32, S16, U16, U32

MAX_BODIES = 256
MAX_POINTS = 65536
GRID = 32767

MODES = {"NONE": 0, "AUTO": 1, "ALWAYS": 2, "TRIGGER": 3}
SPHERE, BOX = 0, 1
STARTS_ASLEEP, WOKEN_BY_WALLS = 1, 2

PHYSICS = np.dtype([("spare_bodies", U32), ("gravity", F32, 3)])
COLLIDER = np.dtype([("mode", U32), ("tree", U32), ("body", U32), ("surface", F32, 2)])
BODY = np.dtype(
    [
        ("shape", U32),
        ("flags", U32),
        ("mass", F32),
        ("kept", F32, 2),
        ("center", F32, 3),
        ("half", F32, 3),
    ]
)
PLAYER = np.dtype([("object", U32), ("measures", F32, 4)])
WALLS = np.dtype([("enabled", U32), ("names", U32, 6), ("settings", F32, 5)])
WALL_TAG = np.dtype([("wall", U32), ("text", U32)])
TREE = np.dtype(
    [
        ("first_node", U32),
        ("depth", U32),
        ("faces", U32, 2),
        ("points", U32, 2),
        ("origin", F32, 3),
        ("step", F32, 3),
    ]
)
NODE = np.dtype((S16, 6))
FACE = np.dtype((U16, 3))
POINT = np.dtype((S16, 3))


def memory(slots: int, portals: int, bodies: int, players: int) -> int:
    """Return the bytes that the console takes for physics. The counts include the spare ones."""
    for_bodies = 2400 * bodies + 1808 * min(bodies, 32) + 468 * min(6 * bodies, 96)
    for_either = 14336 if bodies or players else 0
    return 1024 + 132 * slots + 100 * portals + for_bodies + 7800 * players + for_either
