"""docs/rules.md lists every event, action and piece, and its script runs."""

import re

import bpy
import pytest

from liminal64.addon.pieces.recipes import PIECES
from liminal64.addon.rules import sentences
from liminal64.addon.rules.catalog import ACTIONS, EVENTS
from support.build import activate, add
from support.install import ROOT

MANUAL = (ROOT / "docs/rules.md").read_text()


def table(heading):
    """The cells of each row of the section's table, by the name in its second column."""
    section = MANUAL.partition(f"\n## {heading}\n")[2].partition("\n## ")[0]
    rows = [re.split(r" *(?<!\\)\| *", line)[1:-1] for line in re.findall(r"(?m)^\| .*", section)]
    return {row[1].strip("`"): row for row in rows[1:]}


@pytest.mark.parametrize(("heading", "catalog"), [("Events", EVENTS), ("Actions", ACTIONS)])
def test_the_reference_has_every_row_with_its_label_and_fields(heading, catalog):
    listed = {
        name: (row[0], tuple(re.findall(r"\w+", row[3]))) for name, row in table(heading).items()
    }
    assert listed == {
        name: (row.label + ("" if getattr(row, "needs_object", True) else r" \*"), row.fields)
        for name, row in catalog.items()
    }


def test_every_piece_is_listed():
    listed = {name: row[0] for name, row in table("Pieces").items()}
    assert listed == {name: piece.label for name, piece in PIECES.items()}


def test_the_script_runs(scene):
    activate(add("Shop"))
    exec(re.search(r"(?s)```python\n(.*?)```", MANUAL)[1], {})
    [rule] = bpy.data.objects["Shop"].liminal64.rules
    assert sentences.of_rule(rule).endswith("if gold ≥ 3: say “You have {gold} coins.”")
