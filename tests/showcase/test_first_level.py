"""docs/first-level.md, followed step by step with its own numbers and its own code."""

import math
import re

import bpy
import pytest

from support.game import play, prepare
from support.install import ROOT

PAGE = (ROOT / "docs/first-level.md").read_text()
TRIPLE = r"([\d.]+, [\d.]+, [\d.]+)"


def numbers(text):
    return [float(word) for word in text.split(",")]


@pytest.mark.parametrize("on", ["sanitized", "ares"])
def test_the_prize_is_reached_along_the_wall(scene, on):
    bpy.ops.liminal64.starter_add()
    bpy.ops.liminal64.portal_pair_add()
    for name, place, turn in re.findall(rf"\| (Portal .) \| {TRIPLE} \| {TRIPLE}", PAGE):
        portal = bpy.data.objects[name]
        portal.location, portal.rotation_euler = numbers(place), [*map(math.radians, numbers(turn))]
    portal.liminal64.portal.carry_gravity = True
    bpy.ops.mesh.primitive_monkey_add(location=numbers(re.search(f"Location to {TRIPLE}", PAGE)[1]))
    bpy.context.object.liminal64.physics.collision = "TRIGGER"

    export = prepare()
    assert export.problems == []
    code = re.search(r"```c\n(.*?)```", PAGE, re.DOTALL)[1]
    script = "165 forward\n53 c-right\n450 forward"
    run = play(700, on=on, script=script, code=code, contents=export.checked())
    assert run.log == ["You found Suzanne"] and "Suzanne" not in run.last.objects
    assert run.last.objects["Player"].gravity.normalized().x == pytest.approx(1)
