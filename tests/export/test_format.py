"""The format has one declaration, and an older file's shorter records still load."""

import subprocess
import sys
from dataclasses import replace

import bpy
import numpy as np
import pytest

from liminal64.addon.frustum import FACES
from liminal64.exporters.format import constants
from liminal64.exporters.format.objects import ConstraintType
from liminal64.exporters.format.physics import Wall
from support.fixtures import stored_contents, stored_file
from support.game import play
from support.install import ROOT

# Bytes at the end of a record that a scene can do without: history, shear, the jump and so on.
ENDS = {"SCEN": 4, "OBJS": 12, "PORT": 4, "LITE": 4, "VERT": 4, "COLL": 4, "PLYR": 4, "NODE": 2}


def test_the_runtime_and_the_manual_follow_the_declaration(tmp_path):
    subprocess.run([sys.executable, ROOT / "tools/generate_format.py", tmp_path], check=True)
    written = [path.relative_to(tmp_path) for path in tmp_path.rglob("*") if path.is_file()]
    stale = [path for path in written if (tmp_path / path).read_text() != (ROOT / path).read_text()]
    assert len(written) == 3 and stale == [], "run tools/generate_format.py"


def test_blenders_settings_stay_within_the_format(scene):
    settings = scene.liminal64
    for group, name, limit in (
        (settings, "history", constants.MAX_HISTORY),
        (settings.portals, "depth", constants.MAX_PORTAL_DEPTH),
        (settings.portals, "views", constants.MAX_PORTAL_VIEWS),
    ):
        assert group.bl_rna.properties[name].hard_max == limit
    entry = bpy.data.objects.new("Owner", None).liminal64.bl_rna.properties["constraints"]
    items = entry.fixed_type.properties["type"].enum_items
    assert {each.identifier: each.value for each in items} == ConstraintType.__members__
    assert tuple(wall.name.lower() for wall in Wall) == FACES


def played(on, change):
    """Play the stored scene, with `change(records, count)` made to the sections of ENDS."""
    file = stored_file()
    data = file.with_records({tag: change(file.rows(tag), end) for tag, end in ENDS.items()})
    contents = replace(stored_contents(), scene=data)
    pictures = [40] * (on in {"desktop", "ares"})
    run = play(
        40, on=on, contents=contents, script="20 forward\n1 a", frames=[40], pictures=pictures
    )
    places = {name: np.array(state.matrix).tolist() for name, state in run.last.objects.items()}
    frame = run.frames[0]
    return places, frame.triangles, frame.picture.tobytes() if pictures else None


@pytest.mark.parametrize("on", ["sanitized", "big-endian", "desktop", "ares"])
def test_what_a_shorter_record_lacks_reads_as_zero(on):
    shorter = played(on, lambda rows, end: [row[:-end] for row in rows])
    assert shorter == played(on, lambda rows, end: [row[:-end] + bytes(end) for row in rows])
    assert shorter != played(on, lambda rows, _: rows)


@pytest.mark.parametrize("on", ["sanitized", "big-endian"])
def test_a_section_that_an_older_file_lacks_is_empty(on):
    def tagged(contents):
        code = """
            #include "liminal.h"
            static void start(void) { lm_game_log("%d", lm_walls_has_tag(LM_WALL_TOP, "edge")); }
            int main(void) { return lm_game_run(&(lm_game){.start = start}); }
        """
        return play(2, on=on, contents=contents, code=code).log

    older = replace(stored_contents(), scene=stored_file().with_records({"WTAG": []}))
    assert b"WTAG" not in older.scene
    assert (tagged(stored_contents()), tagged(older)) == (["1"], ["0"])
