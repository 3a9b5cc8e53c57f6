"""What the console's three processors take over each part of a frame, in microseconds.

The CPU's and the RSP's prices are fitted to ares by benchmarks/estimates.py. The RDP's were
measured on a console, and runtime/harness/fill.c has the same.
"""

from collections.abc import Mapping

import numpy as np

CPU = {
    "frames": 100.0,
    "views": 650.0,
    "objects": 4.0,
    "instances": 100.0,
    "lights of instances": 7.0,
    "batches tried": 2.5,
    "loads": 6.5,
    "draws": 25.0,
    "materials": 30.0,
    "portals tried": 20.0,
    "loads across exits": 110.0,
    "openings": 50.0,
    "fixtures": 4.0,
    "reflecting vertices": 5.0,
    "skins": 300.0,
    "loads of skins": 30.0,
    "players": 400.0,
    "moving objects": 60.0,
}
RSP = {
    "frames": 250.0,
    "views": 50.0,
    "loads": 3.0,
    "draws": 32.0,
    "materials": 60.0,
    "vertices": 0.1,
    "vertices times suns": 0.35,
    "vertices times lamps": 0.65,
    "triangles": 1.05,
    "drawn triangles": 2.0,
    "textured triangles": 0.2,
    "clipped triangles": 23.0,
    "reflecting vertices": 1.0,
    "loads of skins": 80.0,
}

# For a whole screen: by whether the colour underneath is read, then by whether it takes two cycles.
FAILING = np.array([[1710.0, 2840.0], [2900.0, 3100.0]])
PASSING = np.array([[4140.0, 4060.0], [5440.0, 5330.0]])
CLEAR = 400.0
PRIMITIVE, SCANLINE = 14 / 62.5, 12 / 62.5


def total(prices: Mapping[str, float], counts: Mapping[str, float]) -> float:
    return sum(price * counts.get(name, 0) for name, price in prices.items())
