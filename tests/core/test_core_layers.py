"""The core's calls point down its layers, and make no large circle. The linker's symbols say so."""

import re
import subprocess
from concurrent.futures import ThreadPoolExecutor

import pytest

from support.game import TOOLS, require
from support.graphs import large_circles
from support.install import ROOT

CORE = ROOT / "runtime/core"
LAYERS = ["base", "scene", "world", "physics", "draw", "sound", "game"]


def symbols(source, folder):
    """The names that a source file defines, and those that it needs."""
    compiled = folder / f"{'-'.join(source.parts[-3:])}.o"
    subprocess.run([TOOLS.compiler.path, "-std=c11", "-c", source, "-o", compiled], check=True)
    lines = subprocess.check_output(["nm", "-gP", compiled], text=True).splitlines()
    kinds = {name: kind for name, kind, *_ in map(str.split, lines)}
    needed = {name for name, kind in kinds.items() if kind == "U"}
    return kinds.keys() - needed, needed


@pytest.fixture(scope="module")
def table(tmp_path_factory):
    require("sanitized")
    folder, sources = tmp_path_factory.mktemp("objects"), sorted(CORE.rglob("*.c"))
    with ThreadPoolExecutor(2) as pool:
        found = pool.map(lambda source: symbols(source, folder), sources)
        return {
            s.relative_to(CORE).as_posix(): each for s, each in zip(sources, found, strict=True)
        }


def calls(table):
    home = {name: path for path, (defined, _) in table.items() for name in defined}
    return {path: {home[n] for n in needed if n in home} for path, (_, needed) in table.items()}


def layer(path):
    return LAYERS.index(path.split("/")[0])


def wrong_way(graph):
    return sorted(f"{a} uses {b}" for a in graph for b in graph[a] if layer(a) < layer(b))


def test_calls_point_down_the_layers(table):
    assert wrong_way(calls(table)) == []


def test_calls_make_no_large_circle(table):
    assert large_circles(calls(table)) == []


def test_only_the_top_layer_calls_the_back_end(table):
    callers = {
        path for path, (_, needed) in table.items() if any("lm_backend" in n for n in needed)
    }
    assert {path.split("/")[0] for path in callers} == {"game"}


def test_includes_point_down_the_layers():
    graph = {}
    for path in CORE.glob("*/**/*.[ch]"):
        names = re.findall(r'#include "(.+)"', path.read_text())
        headers = [(path.parent / name).resolve() for name in names]
        layered = [header for header in headers if CORE in header.parent.parents]
        graph[path.relative_to(CORE).as_posix()] = {h.relative_to(CORE).as_posix() for h in layered}
    assert len(graph) > 50 and wrong_way(graph) == []


def test_a_call_to_the_game_from_physics_is_found(table, tmp_path):
    source = tmp_path / "wrong.c"
    source.write_text(
        f'#include "{CORE}/game/level.h"\nvoid lm_dynamics_step(void) {{ lm_level_close(); }}'
    )
    graph = calls(table | {"physics/dynamics.c": symbols(source, tmp_path)})
    assert wrong_way(graph) == ["physics/dynamics.c uses game/level.c"]


def test_a_circle_within_a_layer_is_found(table):
    graph = calls(table)
    graph["physics/geometry.c"].add("physics/dynamics.c")
    [circle] = large_circles(graph)
    assert {"physics/geometry.c", "physics/contacts.c", "physics/dynamics.c"} < set(circle)
