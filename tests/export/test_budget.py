"""The budget, apart from its RAM."""

import bpy
import numpy as np
import pytest
from export_support import add_grid
from memory_scenes import copies, doorway

from liminal64.exporters import summary
from liminal64.exporters.launch import scratch
from support.build import add_box, add_camera
from support.fixtures import open_blend
from support.game import TOOLS, prepare, require
from support.scene_file import SceneFile

pytestmark = pytest.mark.usefixtures("scene")


def test_the_roms_size_is_within_a_tenth():
    require("ares")
    open_blend()
    export = prepare()
    with scratch.built(export.checked(), "ares", TOOLS) as folder:
        size = (folder / export.checked().rom).stat().st_size
    print(f"{export.budget.rom_bytes:,} expected, {size:,} built")
    assert export.budget.rom_bytes == pytest.approx(size, rel=0.1)


@pytest.mark.quick
def test_triangles_count_each_copy_and_bytes_only_one():
    copies(3, add_grid("Hill", 20).data)
    add_box("Pebble").liminal64.physics.collision = "NONE"
    bpy.context.scene.liminal64.spare_objects = 0
    export = prepare()
    budget, file = export.budget, SceneFile(export.checked().scene)
    assert budget.triangles == 4 * 800 + 12 and budget.worst_portal is None
    tags = ("BTCH", "VERT", "INDX", "NODE", "FACE", "PNTS")
    stored = sum(len(file.bytes_of(tag)) for tag in tags)
    assert dict(budget.largest)['Mesh "Copy 0"'] == pytest.approx(stored - 450, abs=50)
    assert np.all(np.diff([size for _, size in budget.largest]) <= 0)
    assert summary.as_json(export)["triangles"] == budget.triangles


def test_the_worst_portal_is_the_one_whose_exit_faces_the_most():
    add_camera()
    doorway()
    add_grid("Before B", 20, size=4, location=(20, 10, 0))
    add_box("Before A", location=(0, -10, 0))
    assert prepare().budget.worst_portal == ("Door A", 800)
    bpy.data.objects["Door A"].liminal64.portal.direction = "EXIT"
    assert prepare().budget.worst_portal == ("Door B", 12)
