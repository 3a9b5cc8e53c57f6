"""The zip is valid and lean, and the add-on leaves nothing behind."""

import subprocess
import sys
import tomllib
import zipfile

import bpy
import pytest

from support.install import MODULE, ROOT

pytestmark = pytest.mark.quick
LAYERS = ["addon", "examples", "exporters", "operators", "panels", "cli"]


def is_ours(thing):
    return getattr(thing, "__module__", "").startswith(MODULE)


def traces():
    """Everything of ours that Blender knows of."""
    found = [
        f"{name}: {handler.__module__}.{handler.__name__}"
        for name in dir(bpy.app.handlers)
        if isinstance(handlers := getattr(bpy.app.handlers, name), list)
        for handler in handlers
        if is_ours(handler)
    ]
    for name in dir(bpy.types):
        kind = getattr(bpy.types, name, None)
        entries = getattr(getattr(kind, "draw", None), "_draw_funcs", ())
        found += [f"{name} entry" for entry in entries if is_ours(entry)]
        if is_ours(kind) or "liminal64" in getattr(getattr(kind, "bl_rna", None), "properties", ()):
            found.append(name)
    return sorted(found)


def test_disabling_leaves_nothing_and_enabling_doubles_nothing(scene):
    scene.liminal64.title = "Kept"
    enabled = traces()
    assert {"Scene", "Object", "Material", "TOPBAR_MT_file_export entry"} <= set(enabled)
    bpy.ops.preferences.addon_disable(module=MODULE)
    try:
        assert traces() == []
    finally:
        bpy.ops.preferences.addon_enable(module=MODULE)
    assert traces() == enabled
    assert scene.liminal64.title == "Kept"


def test_blender_accepts_the_zip_and_it_holds_only_the_product(archive):
    subprocess.run([sys.executable, ROOT / "tools/extension.py", "validate", archive], check=True)
    top = {name.split("/")[0] for name in zipfile.ZipFile(archive).namelist()}
    files = {"LICENSE", "README.md", "__init__.py", "blender_manifest.toml"}
    assert top == {*LAYERS, "runtime", *files}


def test_the_extension_and_the_python_package_have_one_version():
    manifest, project = (
        tomllib.loads((ROOT / name).read_text())
        for name in ("blender_manifest.toml", "pyproject.toml")
    )
    assert manifest["version"] == project["project"]["version"]


def test_everything_has_a_tooltip():
    def properties(group):
        for each in group.properties:
            if each.identifier in {"rna_type", "name"} or each.is_hidden:
                continue
            if each.type in {"POINTER", "COLLECTION"} and each.fixed_type.base.name != "ID":
                yield from properties(each.fixed_type)
            else:
                yield each

    owners = (bpy.types.Scene, bpy.types.Object, bpy.types.Material)
    groups = [owner.bl_rna.properties["liminal64"].fixed_type for owner in owners]
    groups += [getattr(bpy.ops.liminal64, name).get_rna_type() for name in dir(bpy.ops.liminal64)]
    things = [*groups[3:], *(each for group in groups for each in properties(group))]
    assert len(things) > 50
    assert [each.identifier for each in things if not each.description] == []
