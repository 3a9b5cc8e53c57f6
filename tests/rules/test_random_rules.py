"""Random sets of rules, under the sanitizers: no crash, no hang, and the same result twice."""

import random
import subprocess
from pathlib import Path

import pytest

from liminal64.exporters.format import rules
from liminal64.exporters.launch.build import DESKTOP_GAME
from support import random_rules
from support.game import built_blind, play, prepare, require
from support.scene_file import SceneFile

STEPS = 240
INPUTS = ["forward", "forward left", "back", "a", "b", "z", "r", "forward b", "right a"]


def outcome(run):
    objects = {name: (obj.matrix, obj.visible) for name, obj in run.last.objects.items()}
    return run.fired, run.last.variables, objects


@pytest.mark.parametrize("seed", range(8))
def test_random_rules_play_the_same_twice(scene, seed):
    chance = random.Random(seed)
    random_rules.build(chance, 60)
    contents = prepare().checked()
    script = "\n".join(f"{chance.randint(1, 12)} {chance.choice(INPUTS)}" for _ in range(60))
    first, second = (
        play(STEPS, script=script, contents=contents, rules=True, frames=range(0, STEPS, 40))
        for _ in range(2)
    )
    assert len({(each.owner, each.number) for each in first.fired}) >= 5
    assert outcome(first) == outcome(second)


def test_damaged_rules_are_refused_or_harmless(scene, tmp_path):
    require("sanitized")
    random_rules.build(random.Random(0), 40)
    contents = prepare().checked()
    assert {section.tag for section in rules.SECTIONS} <= SceneFile(contents.scene).sections.keys()
    (tmp_path / "src").mkdir()
    (tmp_path / "src/main.c").write_bytes(
        (Path(__file__).parents[1] / "c/scene_fuzz.c").read_bytes()
    )
    with built_blind(contents, [], "sanitized", tmp_path) as folder:
        output = subprocess.check_output([folder / DESKTOP_GAME], cwd=folder, timeout=300)
    played, refused = map(int, output.split()[-2:])
    assert played > 300 and refused > 300
