"""Scripts, commands and stored files that worked with a release still do. Additions are free."""

import hashlib

import pytest
from released_surface import RELEASES, SUBJECTS, broken, current, recorded

from support.fixtures import V1

each_release = pytest.mark.parametrize("release", RELEASES, ids=lambda path: path.name)


@pytest.mark.quick
@each_release
@pytest.mark.parametrize("subject", SUBJECTS)
def test_all_that_was_released_is_still_there(release, subject):
    assert broken(recorded(release, subject), current(subject)) == []


def test_only_an_addition_or_a_wider_range_is_no_break():
    then = {"a": "INT", "a default": 1, "a least": 0, "a most": 9}
    assert not broken(then, then | {"b": "INT", "a least": -1, "a most": 10})
    assert broken(then, {}) and broken(then, then | {"a": "FLOAT"})
    for name, value in {"a default": 2, "a least": 1, "a most": 8}.items():
        assert broken(then, then | {name: value}) == [f"{name}: was {then[name]}, is {value}"]


@each_release
def test_a_format_that_has_grown_has_a_new_version(release):
    then, now = recorded(release, "scene_format"), current("scene_format")
    assert now == then or now["FORMAT_VERSION most"] > then["FORMAT_VERSION most"]


@each_release
def test_what_an_older_file_lacks_can_be_zero(release):
    """Zero is a real index and a real string, so neither can stand for nothing."""
    then, now = recorded(release, "scene_format"), current("scene_format")
    added = {name: fact for name, fact in now.items() if name not in then}
    fields = [fact for name, fact in added.items() if name.split(" at ")[0] in then]
    assert [field for field in fields if ": index" in field or ": string" in field] == []
    assert [name for name, fact in added.items() if name.endswith(" least") and fact] == []


def test_the_files_of_version_1_never_change():
    assert {path.name: hashlib.sha256(path.read_bytes()).hexdigest() for path in V1.iterdir()} == {
        "scene.blend": "bb26728a1ca72263bc88ff39e233308901f27dc428fac6839e418400aaf364d7",
        "scene.l64": "647ef5ba3ffa46d5e4f7fb033a01f8f6c23996668cdab4333cdd1dd1dbc89c38",
    }
