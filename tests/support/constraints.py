"""Short ways to add constraints and to see what they did."""

import bpy
import numpy as np

from .build import activate


def constrain(owner, kind, target=None):
    """Add a constraint through the operator, and return its entry."""
    activate(owner)
    bpy.ops.liminal64.constraint_add(type=kind, target=target.name if target else "")
    return owner.liminal64.constraints[-1]


def world(obj):
    bpy.context.view_layer.update()
    return obj.matrix_world.copy()


def assert_close(actual, expected):
    np.testing.assert_allclose(np.array(actual), np.array(expected), atol=5e-4)


def position(obj):
    return world(obj).translation
