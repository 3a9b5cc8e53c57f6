"""What the console's three processors take over each part of a frame, in microseconds.

The CPU's and the RSP's prices are fitted to ares by benchmarks/estimates.py, but for the player's,
which is from benchmarks/bodies.py, and a bone's, from benchmarks/characters.py. The RDP's were
measured on a console, and runtime/harness/fill.c has the same.
"""

from collections.abc import Mapping

import numpy as np

from ..compile.rooms.payoff import OPENING_US, PART_US

CPU = {
    "frames": 50.0,
    "views": 690.0,
    "objects": 3.9,
    "instances": 68.0,
    "lights of instances": 18.0,
    "batches tried": 5.5,
    "loads": 6.3,
    "draws": 20.0,
    "materials": 28.0,
    "portals tried": 22.0,
    "loads across exits": 120.0,
    "sifted triangles": 1.1,
    "clearings": 900.0,
    "openings": OPENING_US,
    "fixtures": PART_US,
    "reflecting vertices": 10.0,
    "posed bones": 32.0,
    "players": 400.0,
    "moving objects": 63.0,
}
RSP = {
    "frames": 250.0,
    "views": 20.0,
    "loads": 3.3,
    "draws": 31.0,
    "materials": 70.0,
    "vertices": 0.36,
    "vertices times suns": 0.22,
    "vertices times lamps": 0.68,
    "triangles": 0.68,
    "drawn triangles": 2.2,
    "textured triangles": 0.06,
    "clipped triangles": 21.0,
    "reflecting vertices": 1.6,
    "posed bones": 12.0,
}

# For a whole screen: by whether the colour underneath is read, then by whether it takes two cycles.
FAILING = np.array([[1710.0, 2840.0], [2900.0, 3100.0]])
PASSING = np.array([[4140.0, 4060.0], [5440.0, 5330.0]])
CLEAR = 400.0
PRIMITIVE, SCANLINE = 14 / 62.5, 12 / 62.5


def total(prices: Mapping[str, float], counts: Mapping[str, float]) -> float:
    return sum(price * counts.get(name, 0) for name, price in prices.items())
