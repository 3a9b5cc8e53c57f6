"""The Look At constraint in the game, against Blender's own matrices."""

import numpy as np
from game_support import check

from support.build import add, add_camera


def test_game_code_adds_retargets_and_removes_one(scene):
    add_camera((0, 5, 0))
    add("Turret", scale=(1, 2, 3), parent=add("Base"))
    add("East", location=(4, 0, 3))
    add("West", location=(-4, 0, 3))
    run = check(
        """
        a = LM_ID_Turret;
        CHECK(lm_constraint_add(a, LM_LOOK_AT, a, LM_ROTATION) == -1);
        CHECK(lm_constraint_add(a, LM_LOOK_AT, LM_ID_East, LM_ROTATION) == 0);
        """,
        "",
        "CHECK(lm_constraint_retarget(a, 0, LM_ID_West));",
        "CHECK(lm_constraint_retarget(a, 0, LM_NO_OBJECT));",
        "CHECK(lm_constraint_remove(a, 0));"
        "CHECK(lm_constraint_add(a, LM_LOOK_AT, LM_ID_East, LM_UPRIGHT) == 0);",
        "lm_object_destroy(LM_ID_East);",
        states=range(1, 5),
    )
    axes = [np.array(state.objects["Turret"].matrix)[:3, :3] / (1, 2, 3) for state in run.states]
    fronts = [(0.8, 0, 0.6), (-0.8, 0, 0.6), (0, 1, 0), (1, 0, 0), (0, -1, 0)]
    ups = [(-0.6, 0, 0.8), (0.6, 0, 0.8), (0, 0, 1), (0, 0, 1), (0, 0, 1)]
    for found, front, up in zip(axes, np.array(fronts), ups, strict=True):
        assert np.allclose(found.T, [np.cross(up, front), -front, up], atol=1e-5)
