"""The RAM that a scene takes on the console, worked out from its sections.

The runtime sizes each of its arrays by one of a few counts, so the total is a sum of counts times
sizes. tests/export/test_memory.py holds the sizes to the runtime's own: those of the core in qemu,
where it prints the true ones if they have drifted, and the rest in ares.
"""

from collections import Counter
from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from ..format.constants import STRIP_RESTART
from ..format.materials import MaterialFlag
from ..format.objects import PortalFlag
from ..format.rules import ActionType
from ..format.schema import NONE
from ..model.scene import Array

PROGRAM = 1_572_000
"""Code, the stack, three frame buffers, depth, and libdragon's queues, with 48 KB to spare."""
STORED_VARIABLE = 64
"""On the heap, for each variable of the whole game, with a name of up to 31 bytes."""


class Cost(NamedTuple):
    """The bytes for one of a count, and the item of the budget under which they are listed."""

    item: str
    core: int
    back_end: int = 0


COSTS = {
    "levels": Cost("Drawing lists", 6980, 256),
    "slots": Cost("Objects", 355),
    "constraints": Cost("Objects", 102),
    "instances": Cost("Drawing lists", 92, 68),
    "lit instances": Cost("Drawing lists", 120),
    "draws": Cost("Drawing lists", 32),
    "sphere-mapped pairs": Cost("Drawing lists", 32, 32),
    "any light": Cost("Drawing lists", 2816),
    "views": Cost("Drawing lists", 304),
    "window points": Cost("Drawing lists", 8),
    "any portal": Cost("Drawing lists", 78_848, 72_704),
    "portals": Cost("Drawing lists", 196),
    "batches among portals": Cost("Drawing lists", 2),
    "batches": Cost("Drawing lists", 0, 8 + 6),
    "indices": Cost("Drawing lists", 0, 2),
    "one-sided triangles": Cost("Drawing lists", 0, 3),
    "sifted indices": Cost("Drawing lists", 0, 2),
    "any cell": Cost("Drawing lists", 848),
    "cells": Cost("Drawing lists", 8),
    "glimpses": Cost("Drawing lists", 112),
    "fixtures": Cost("Drawing lists", 1),
    "objects among cells": Cost("Drawing lists", 4),
    "words among cells": Cost("Drawing lists", 8),
    "materials": Cost("Materials", 16, 600),
    "textured materials": Cost("Materials", 0, 500),
    "any traveller": Cost("Physics", 14_752),
    "players": Cost("Physics", 8776),
    "bodies": Cost("Physics", 2136),
    "bodies with a cache": Cost("Physics", 4072),
    "bodies solved at once": Cost("Physics", 3712),
    "travellers among portals": Cost("Physics", 192),
    "words in a set of slots": Cost("Physics", 8),
    "travellers' words": Cost("Physics", 8),
    "any history": Cost("History", 48),
    "objects with a past": Cost("History", 4),
    "moments": Cost("History", 16),
    "travellers' moments": Cost("History", 32),
    "playbacks": Cost("Animation", 184),
    "objects among rigs": Cost("Animation", 4),
    "skins": Cost("Animation", 48),
    "poses": Cost("Animation", 92),
    "posed bones": Cost("Animation", 48, 68),
    "any rig": Cost("Animation", 7328),
    "any font": Cost("Text", 31_248),
    "any picture": Cost("Text", 1600),
    "menus": Cost("Text", 8),
    "variables": Cost("Rules", 9, STORED_VARIABLE),
    "rules": Cost("Rules", 9),
    "conditions": Cost("Rules", 2),
    "tasks": Cost("Rules", 58),
    "any rule": Cost("Rules", 112),
    "objects among rules": Cost("Rules", 4),
    "slots among rules": Cost("Rules", 8),
    "selves among rules": Cost("Rules", 960),
    "any sound": Cost("Sound", 2736, 3300),
    "sounds": Cost("Sound", 44),
    "speakers": Cost("Sound", 80),
    "portals among sounds": Cost("Sound", 40),
}

# As in runtime/core/draw/: queue.c, sphere_map.c and view_pool.c.
_PORTAL_COPIES, _SMALL_SCENE, _SPARE_DRAWS, _MOST_SPARE_DRAWS, INSTANCE_LIGHTS = 3, 384, 4, 4096, 6
_SPHERE_MAP_COPIES, _SPARE_SPHERE_MAP_PAIRS, SPHERE_MAP_PAIRS = 2, 512, 4096
_FEWEST_VIEWS, _INNER_VIEWS, _FEWEST_POINTS, _INNER_POINTS, _WINDOW_POINTS = 96, 32, 1024, 512, 72
_RECTANGLE_POINTS, _ELLIPSE_POINTS = 9, 57
_MOST_GLIMPSES = 384  # draw/sight.c
_REMAPPED = MaterialFlag.SPHERE_MAP | MaterialFlag.WARPED
_ONE_SIDED = MaterialFlag.CULL_BACK | MaterialFlag.CULL_FRONT
_SIFTED_INDICES = 16384  # n64/backfaces.c
_CACHED_BODIES, _SOLVED_BODIES = 24, 12  # physics/nearby.c and solver.c
_SELVES, _SPARE_POSES = 4, 24  # draw/skins.c
_MOMENTS_A_SECOND = 15  # world/timeline.c
_MOST_TASKS = 0xFFFF  # game/rules/tasks.c

Sections = Mapping[str, Array]


def _by_object(sections: Sections, by_batch: Array) -> Array:
    """Add up a number over the batches of each object that has a mesh."""
    meshes = sections["OBJS"]["mesh"]
    first, count = sections["MESH"]["batches"][meshes[meshes != NONE]].T
    running = np.cumsum([0, *by_batch], dtype=np.int64)
    return running[first + count] - running[first]


def _queue(sections: Sections) -> dict[str, int]:
    settings, materials = sections["SCEN"][0], sections["BTCH"]["material"].astype(int)
    spare, lights = int(settings["spare_objects"]) + 1, len(sections["LITE"])
    batches = _by_object(sections, np.ones(len(materials), int))
    starts_material = np.diff(materials, prepend=-1) != 0
    starts_material[[first for first, count in sections["MESH"]["batches"] if count]] = True
    each = int(_by_object(sections, starts_material).max(initial=0))
    instances = len(batches) + spare + int(batches.sum()) * (lights > INSTANCE_LIGHTS)
    draws = int(batches.sum()) + max(_SPARE_DRAWS * spare, min(each * spare, _MOST_SPARE_DRAWS))
    if len(sections["PORT"]):
        in_every_view = (int(settings["portal_views"]) + 1) * len(batches) + spare
        instances = max(_PORTAL_COPIES * instances, min(in_every_view, _SMALL_SCENE))
        draws = max(_PORTAL_COPIES * draws, instances)
    return {"instances": instances, "lit instances": instances * bool(lights), "draws": draws}


def _views(sections: Sections) -> dict[str, int]:
    portals = len(sections["PORT"])
    in_sight = portals * (int(sections["SCEN"]["portal_views"][0]) + 1)
    any_round = (sections["PORT"]["flags"] & PortalFlag.ELLIPSE).any()
    points = portals * (_ELLIPSE_POINTS if any_round else _RECTANGLE_POINTS) + _INNER_POINTS
    return {
        "views": min(1 + in_sight, max(_FEWEST_VIEWS, 1 + portals + _INNER_VIEWS)),
        "window points": min(in_sight * _WINDOW_POINTS, max(_FEWEST_POINTS, points)),
    }


def reflecting_pairs(sections: Sections) -> Array:
    """Return the pairs of vertices that each object with a mesh has sphere-mapped or warped."""
    batches = sections["BTCH"]
    reflects = sections["MATL"]["flags"][batches["material"]] & _REMAPPED > 0
    return _by_object(sections, batches["pairs"][:, 1] * reflects)


def _sphere_mapped_pairs(sections: Sections) -> int:
    pairs = reflecting_pairs(sections)
    spare = int(pairs.max(initial=0)) * int(sections["SCEN"]["spare_objects"][0])
    wanted = _SPHERE_MAP_COPIES * int(pairs.sum()) + min(spare, _SPARE_SPHERE_MAP_PAIRS)
    return min(wanted, SPHERE_MAP_PAIRS)


def _rooms(sections: Sections) -> dict[str, int]:
    settings, cells, objects = sections["SCEN"][0], len(sections["CELL"]), len(sections["OBJS"])
    views = 1 + int(settings["portal_views"]) * bool(len(sections["PORT"]))
    return {
        "any cell": bool(cells),
        "cells": cells,
        "glimpses": min((cells + 1) * views * bool(cells), _MOST_GLIMPSES),
        "fixtures": len(sections["FIXT"]),
        "objects among cells": objects * bool(cells),
        "words among cells": -(-(objects + int(settings["spare_objects"])) // 32) * bool(cells),
    }


def _back_faces(sections: Sections) -> dict[str, int]:
    batches = sections["BTCH"]
    is_one_sided = sections["MATL"]["flags"][batches["material"]] & _ONE_SIDED > 0
    first, count = batches["indices"].T.astype(int)
    restarts = np.concatenate([[0], (sections["INDX"] >= STRIP_RESTART).cumsum()])
    triangles = count - 2 * (1 + restarts[first + count] - restarts[first])
    indices = int(_by_object(sections, count * is_one_sided).sum())
    return {
        "one-sided triangles": int(triangles @ is_one_sided),
        "sifted indices": min(2 * indices, _SIFTED_INDICES),
    }


def _drawing(sections: Sections) -> dict[str, int]:
    batches, portals = sections["BTCH"], len(sections["PORT"])
    return {
        **_queue(sections),
        **_views(sections),
        **_rooms(sections),
        **_back_faces(sections),
        "sphere-mapped pairs": _sphere_mapped_pairs(sections),
        "any light": bool(len(sections["LITE"])),
        "any portal": bool(portals),
        "portals": portals,
        "batches among portals": len(batches) * bool(portals),
        "batches": len(batches),
        "indices": len(sections["INDX"]),
        "materials": len(sections["MATL"]),
        "textured materials": int((sections["MATL"]["tiles"]["texture"][:, 0] != NONE).sum()),
    }


def _physics(sections: Sections) -> dict[str, int]:
    bodies = (
        len(sections["BODY"]) + len(sections["WALK"]) + int(sections["PHYS"]["spare_bodies"][0])
    )
    players = len(sections["PLYR"])
    slots = len(sections["OBJS"]) + int(sections["SCEN"]["spare_objects"][0])
    words = -(-slots // 32)  # physics/triggers.c
    return {
        "any traveller": bool(bodies + players),
        "players": players,
        "bodies": bodies,
        "bodies with a cache": min(bodies, _CACHED_BODIES),
        "bodies solved at once": min(bodies, _SOLVED_BODIES),
        "travellers among portals": (bodies + players) * bool(len(sections["PORT"])),
        "words in a set of slots": words,
        "travellers' words": (bodies + players) * words,
    }


def _history(sections: Sections) -> dict[str, int]:
    moments = int(sections["SCEN"]["history"][0] * np.float32(_MOMENTS_A_SECOND))
    moments += 2 * bool(moments)
    return {
        "any history": bool(moments),
        "objects with a past": len(sections["OBJS"]) * bool(moments),
        "moments": moments,
        "travellers' moments": moments
        * sum(len(sections[tag]) for tag in ("BODY", "PLYR", "WALK")),
    }


def _rules(sections: Sections) -> dict[str, int]:
    owners, settings = sections["RULE"]["owner"], sections["SCEN"][0]
    rules, objects, spare = len(owners), len(sections["OBJS"]), int(settings["spare_objects"])
    most = int(np.bincount(owners[owners != NONE], minlength=1).max())
    return {
        "playbacks": len(sections["CLIP"]) + spare * bool(len(sections["CLIP"])),
        "any font": len(sections["FONT"]),
        "any picture": bool(len(sections["PICT"])),
        "menus": int((sections["ACTN"]["type"] == ActionType.CHOOSE).sum()),
        "variables": len(sections["VARS"]),
        "rules": rules,
        "conditions": len(sections["COND"]),
        "tasks": min(rules + most * spare, _MOST_TASKS),
        "any rule": bool(rules),
        "objects among rules": objects * bool(rules),
        "slots among rules": (objects + spare) * bool(rules),
        "selves among rules": bool(rules and settings["history"]),
    }


def _rigs(sections: Sections) -> dict[str, int]:
    bones, settings = sections["RIGS"]["bones"][:, 1], sections["SCEN"][0]
    for_portals = (len(bones) + _SELVES) * bool(len(sections["PORT"]))
    spare = min(int(settings["spare_objects"]) + for_portals, _SPARE_POSES) * bool(len(bones))
    return {
        "any rig": bool(len(bones)),
        "objects among rigs": len(sections["OBJS"]) * bool(len(bones)),
        "skins": len(sections["SKIN"]),
        "poses": len(bones) + spare,
        "posed bones": int(bones.sum()) + spare * int(bones.max(initial=0)),
    }


def _sound(sections: Sections) -> dict[str, int]:
    sounds, speakers = len(sections["SNDS"]), len(sections["SPKR"])
    return {
        "any sound": bool(sounds),
        "sounds": sounds,
        "speakers": speakers + int(sections["SCEN"]["spare_objects"][0]) * bool(speakers),
        "portals among sounds": len(sections["PORT"]) * bool(sounds),
    }


def counts(sections: Sections) -> dict[str, int]:
    """Return how many the scene has of each thing in COSTS. A traveller is a body or the player."""
    settings = sections["SCEN"][0]
    return {
        "levels": 1,
        "slots": len(sections["OBJS"]) + int(settings["spare_objects"]),
        "constraints": len(sections["CONS"]) + int(settings["spare_constraints"]),
        **_drawing(sections),
        **_physics(sections),
        **_history(sections),
        **_rules(sections),
        **_rigs(sections),
        **_sound(sections),
    }


def working_memory(sections: Sections) -> Counter[str]:
    """Return the bytes that the runtime takes beside the program and the file, by item."""
    items: Counter[str] = Counter()
    for name, count in counts(sections).items():
        item, core, back_end = COSTS[name]
        items[item] += count * (core + back_end)
    return items
