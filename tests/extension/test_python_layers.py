"""Python's imports point down the layers, and make no large circle."""

import ast
from importlib.util import resolve_name

import pytest

from support.graphs import large_circles
from support.install import ROOT

PACKAGE = "liminal64"
# The members of a package, from the lowest layer up. "*" is the layer of those that are not named.
# Where there is none, they may import and be imported by any other member.
LAYERS = {
    "": ["addon", "examples", "exporters", "operators", "panels", "cli"],
    "addon": [
        "*",
        "constraints",
        "portals",
        "walls",
        "parts",
        "rules",
        "properties",
        "pieces",
        "starter",
        "handlers",
    ],
    "addon.portals": ["*", "preview", "sight", "walk"],
    "exporters": [
        "format",
        "model",
        "read",
        "bake",
        "compile",
        "measure",
        "write",
        "levels",
        "launch",
        "pipeline",
    ],
}


def sources():
    """The text of each module, by its path."""
    paths = (path for layer in LAYERS[""] for path in (ROOT / layer).rglob("*.py"))
    return {path.relative_to(ROOT).as_posix(): path.read_text() for path in paths}


def module_of(path):
    return path.removesuffix(".py").removesuffix("/__init__").replace("/", ".")


def imports(texts):
    """The modules that each module imports, anywhere in its text."""
    graph = {module_of(path): set() for path in texts}
    for path, text in texts.items():
        package = ".".join([PACKAGE, *path.split("/")[:-1]])
        for node in ast.walk(ast.parse(text)):
            if isinstance(node, ast.Import | ast.ImportFrom):
                for alias in node.names:
                    names = [alias.name]
                    if isinstance(node, ast.ImportFrom):
                        source = resolve_name("." * node.level + (node.module or ""), package)
                        names = [f"{source}.{alias.name}", source]
                    ours = (n.partition(".")[2] for n in names if n.startswith(f"{PACKAGE}."))
                    graph[module_of(path)].update([name for name in ours if name in graph][:1])
    return graph


def goes_up(importer, imported):
    package = []
    for ours, theirs in zip(importer.split("."), imported.split("."), strict=False):
        if ours != theirs:
            order = LAYERS.get(".".join(package), [])
            low, high = (name if name in order else "*" for name in (ours, theirs))
            return {low, high} <= set(order) and order.index(low) < order.index(high)
        package.append(ours)
    return False


def wrong_way(graph):
    return sorted(f"{a} imports {b}" for a in graph for b in graph[a] if goes_up(a, b))


def test_imports_point_down_the_layers():
    assert wrong_way(imports(sources())) == []


def test_imports_make_no_large_circle():
    assert large_circles(imports(sources())) == []


@pytest.mark.parametrize(
    ("path", "line", "imported"),
    [
        ("addon/tags.py", "from ..exporters import pipeline", "exporters.pipeline"),
        ("addon/tags.py", "from .walls.query import is_wall", "addon.walls.query"),
        ("addon/portals/query.py", "from .preview import live", "addon.portals.preview.live"),
        ("operators/walls.py", "import liminal64.panels.walls", "panels.walls"),
    ],
)
def test_a_wrong_import_is_found_even_inside_a_function(path, line, imported):
    texts = sources()
    texts[path] += f"def late():\n    {line}\n"
    assert wrong_way(imports(texts)) == [f"{module_of(path)} imports {imported}"]


def test_a_circle_is_found_even_if_only_a_type_closes_it():
    texts = sources()
    texts["addon/constraints/native.py"] += "if TYPE_CHECKING:\n    from . import settings\n"
    assert large_circles(imports(texts)) == []
    texts["addon/constraints/entries.py"] += "if TYPE_CHECKING:\n    from . import settings\n"
    [circle] = large_circles(imports(texts))
    assert {f"addon.constraints.{name}" for name in ("entries", "settings", "stack")} < set(circle)
