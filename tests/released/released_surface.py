"""What programs and stored files rely on, as facts that a later version must keep.

On a release, record them:  PYTHONPATH=tests python tests/released/released_surface.py FOLDER
"""

import argparse
import json
import shutil
import sys
from pathlib import Path

RELEASES = sorted(path for path in Path(__file__).parent.glob("[0-9]*") if path.is_dir())


def _property(path, each):
    kind = each.type + " flags" * bool(getattr(each, "is_enum_flag", False))
    length = getattr(each, "array_length", 0)
    yield path, kind + f"[{length}]" * bool(length)
    if not each.is_readonly:
        yield f"{path} can be set", True
    if each.type in {"POINTER", "COLLECTION"}:
        if _is_group(each.fixed_type):
            yield from _group(path, each.fixed_type)
        else:
            yield f"{path} points to", each.fixed_type.identifier
        return
    default = each.default_array[:] if length else each.default
    yield f"{path} default", sorted(each.default_flag) if kind == "ENUM flags" else default
    for item in getattr(each, "enum_items", ()):
        yield f"{path} item {item.identifier}", item.value
    if each.type in {"INT", "FLOAT"}:
        yield from ((f"{path} least", each.hard_min), (f"{path} most", each.hard_max))


def _is_group(struct):
    return struct.base is not None and struct.base.identifier == "PropertyGroup"


def _group(path, struct):
    for each in struct.properties:
        if each.is_runtime:
            yield from _property(f"{path}.{each.identifier}", each)


def properties():
    import bpy

    from support.install import MODULE

    for name in dir(bpy.types):
        struct = getattr(getattr(bpy.types, name, None), "bl_rna", None)
        if struct and "liminal64" in getattr(struct, "properties", ()):
            yield from _property(f"{name}.liminal64", struct.properties["liminal64"])
    yield from _group("preferences", bpy.context.preferences.addons[MODULE].preferences.bl_rna)


def operators():
    import bpy

    names = [("liminal64", name) for name in dir(bpy.ops.liminal64)]
    for module, name in [*names, ("export_scene", "liminal64")]:
        yield f"{module}.{name}", "operator"
        yield from _group(
            f"{module}.{name}", getattr(getattr(bpy.ops, module), name).get_rna_type()
        )


def _arguments(path, parser):
    actions = parser._actions
    yield f"{path} takes", [each.metavar for each in actions if not each.option_strings]
    yield f"{path} requires", [flag for a in actions if a.required for flag in a.option_strings]
    for action in actions:
        if isinstance(action, argparse._SubParsersAction):
            for name, command in action.choices.items():
                yield from _arguments(f"{path} {name}", command)
        for flag in action.option_strings:
            yield f"{path} {flag}", "switch" if action.nargs == 0 else "value"
            yield f"{path} {flag} default", action.default
            yield from ((f"{path} {flag} {choice}", "choice") for choice in action.choices or ())


def command():
    from liminal64.cli.arguments import parser

    return _arguments("liminal64", parser())


def scene_format():
    from liminal64.exporters.format import SECTIONS, constants
    from liminal64.exporters.format.schema import Constant, leaves

    for name, value in vars(constants).items():
        if isinstance(value, Constant):
            may_rise = name.startswith("MAX_") or name == "FORMAT_VERSION"
            yield name + " most" * may_rise, value
    for section in SECTIONS:
        yield section.tag, section.word
        yield from ((f"{section.tag} least", section.least), (f"{section.tag} most", section.most))
        for leaf in leaves(section.record):
            label = f"range in {leaf.spans}" if leaf.spans else leaf.type.label
            yield f"{section.tag} at {leaf.offset}", f"{leaf.path}: {label}"
            for member in leaf.type.values or ():
                yield f"{label}.{member.name}", member.value


SUBJECTS = {each.__name__: each for each in (properties, operators, command, scene_format)}


def current(subject):
    return json.loads(json.dumps(dict(SUBJECTS[subject]())))


def recorded(release, subject):
    return json.loads((release / f"{subject}.json").read_text())


def broken(then, now):
    """Return a line for each fact that no longer holds. A range may widen."""

    def holds(name):
        if name.endswith(" least"):
            return now[name] <= then[name]
        return now[name] >= then[name] if name.endswith(" most") else now[name] == then[name]

    return [
        f"{name}: was {then[name]}, is {now.get(name, 'gone')}"
        for name in then
        if name not in now or not holds(name)
    ]


def record(folder, subjects):
    for subject in subjects:
        facts = (
            f"{json.dumps(name)}: {json.dumps(fact)}" for name, fact in current(subject).items()
        )
        (folder / f"{subject}.json").write_text("{\n" + ",\n".join(facts) + "\n}\n")


if __name__ == "__main__":
    from support.install import ROOT, installed

    folder = Path(sys.argv[1])
    folder.mkdir(exist_ok=True)
    shutil.copy(ROOT / "runtime/liminal.h", folder)
    with installed():
        record(folder, SUBJECTS)
