"""A rigid body whose Animated or Dynamic box is keyed is both scenery and a body in the file."""

import numpy as np
import pytest
from export_support import exported, switch

from support.build import add, add_camera
from support.physics import add_body, key
from support.scene_file import NONE

DYNAMIC = 6


def keys_of(file, name):
    """The object's keys, by channel, as the frame and the first value of each."""
    first, count = file.records("OBJS", ">48x2I")[file.objects.index(file[name])]
    floats = np.frombuffer(file.bytes_of("KEYS"), ">f4")
    return {
        channel: floats[start : start + keys * stride].reshape(keys, -1)[:, :2].tolist()
        for channel, start, keys in file.records("TRAK", ">3I")[first : first + count]
        for stride in [2 if channel == DYNAMIC else 10]
    }


@pytest.mark.quick
@pytest.mark.parametrize(
    ("box", "values", "expected", "carried"),
    [
        ("kinematic", {1: True, 11: False}, [[0, 0], [10, 1]], False),
        ("kinematic", {1: True, 11: False}, [[0, 0], [10, 1]], True),
        ("kinematic", {1: True, 11: False, 16: True}, [[0, 0], [10, 1], [15, 0]], False),
        ("kinematic", {1: False, 11: True}, [[0, 1], [10, 0]], True),
        ("enabled", {1: False, 11: True}, [[0, 0], [10, 1]], False),
    ],
)
def test_the_switches_and_the_keys_are_stored(scene, box, values, expected, carried):
    scene.frame_end, scene.liminal64.use_loop = 20, False
    add_camera()
    crate = add_body("Crate", (0, 0, 0))
    mover = add("Hand") if carried else crate
    key(mover, "location", {1: (0, 0, 0), 5: (2, 0, 0)})
    if carried:
        crate.constraints.new("COPY_LOCATION").target = mover
    switch(crate, box, values)
    scene.frame_set(13)
    file = exported()
    keys = keys_of(file, "Crate")
    assert keys[DYNAMIC] == expected
    assert keys[0][0][1] == 0 and keys[0][-1][1] == pytest.approx(2)
    _, tree, body = file.records("COLL", ">3I")[file.objects.index(file["Crate"])]
    assert NONE not in (tree, body)


@pytest.mark.parametrize("animated", [False, True])
def test_a_box_that_is_keyed_and_never_changes_is_no_switch(scene, animated):
    scene.frame_end = 10
    switch(add_body("Crate", (0, 0, 0)), "kinematic", {1: animated, 50: not animated})
    file = exported()
    assert not file.count("TRAK") and file.count("BODY") == (not animated)
