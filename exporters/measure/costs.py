"""What the console's three processors take over each part of a frame, in microseconds.

The CPU's and the RSP's prices are fitted to ares by benchmarks/estimates.py, but for the player's,
which is from benchmarks/bodies.py, and a bone's, from benchmarks/characters.py. The RDP's were
measured on a console, and runtime/harness/fill.c has the same.
"""

from collections.abc import Mapping

import numpy as np

from ..compile.rooms.payoff import OPENING_US, PART_US

CPU = {
    "views": 600.0,
    "objects": 4.6,
    "instances": 71.0,
    "lights of instances": 27.0,
    "batches tried": 5.9,
    "loads": 3.9,
    "draws": 39.0,
    "materials": 12.0,
    "portals tried": 24.0,
    "loads across exits": 85.0,
    "sifted triangles": 0.91,
    "clearings": 720.0,
    "openings": OPENING_US,
    "fixtures": PART_US,
    "reflecting vertices": 9.7,
    "posed bones": 32.0,
    "players": 400.0,
    "moving objects": 35.0,
}
RSP = {
    "frames": 51.0,
    "views": 23.0,
    "loads": 4.2,
    "draws": 21.0,
    "materials": 55.0,
    "vertices": 0.34,
    "vertices times suns": 0.17,
    "vertices times lamps": 0.69,
    "triangles": 0.75,
    "drawn triangles": 2.0,
    "clipped triangles": 19.0,
    "reflecting vertices": 0.23,
    "posed bones": 12.0,
}

# For a whole screen: by whether the colour underneath is read, then by whether it takes two cycles.
FAILING = np.array([[1710.0, 2840.0], [2900.0, 3100.0]])
PASSING = np.array([[4140.0, 4060.0], [5440.0, 5330.0]])
CLEAR = 400.0
PRIMITIVE, SCANLINE = 14 / 62.5, 12 / 62.5


def total(prices: Mapping[str, float], counts: Mapping[str, float]) -> float:
    return sum(price * counts.get(name, 0) for name, price in prices.items())
