"""What each subcommand does. Results go to `out`, and all else to standard error."""

import json
import sys
from argparse import Namespace
from contextlib import suppress
from typing import Any, TextIO

import bpy

from ..addon import png
from ..addon.portals import query as portals
from ..addon.portals.preview.picture import write_preview
from ..addon.problems import LiminalError, Problem
from ..addon.visibility import exported_objects
from ..exporters import pipeline, summary
from ..exporters.launch import scratch, script
from ..exporters.launch.build import Build, start_game
from ..exporters.launch.report import ObjectState
from ..exporters.launch.simulate import simulate
from ..operators.preferences import tools
from . import files

_PREVIEW_SIZE = (320, 240)


def _prepare(options: Namespace) -> pipeline.Export:
    problems = files.open_scene(options.file)
    export = pipeline.prepare(bpy.context.scene, bpy.context.view_layer)
    export.problems[:0] = problems
    return export


def _list_problems(export: pipeline.Export, out: TextIO) -> None:
    for problem in export.problems:
        print(f"{problem.severity.lower()}: {problem.message}", file=out)


def _warn(export: pipeline.Export) -> None:
    """Errors are left out, since they are raised."""
    for severity in ("WARNING", "NOTE"):
        for message in export.messages(severity):
            print(f"{severity.lower()}: {message}", file=sys.stderr)


def _check(options: Namespace, out: TextIO) -> int:
    try:
        export = _prepare(options)
    except LiminalError as error:
        if not options.json:
            raise
        export = pipeline.Export([Problem("ERROR", str(error))])
    if options.json:
        print(json.dumps(summary.as_json(export), indent=2), file=out)
    else:
        rows = (
            [*summary.figures(export.budget), *summary.largest(export.budget)]
            if export.budget
            else []
        )
        width = max((len(name) for name, _ in rows), default=0)
        for name, value in rows:
            print(f"{name:{width}}  {value}", file=out)
        _list_problems(export, out)
    return 1 if export.messages("ERROR") else 0


def _export(options: Namespace, out: TextIO) -> int:
    export = _prepare(options)
    try:
        export.write(options.directory)
    finally:
        _warn(export)
    result = options.directory
    if options.command == "build":
        Build(options.directory, "ares", tools()).wait()
        result /= export.checked().rom
    print(result, file=out)
    return 0


def _run(options: Namespace, out: TextIO) -> int:
    export = _prepare(options)
    _warn(export)
    contents, target = export.checked(), options.on or tools().usual_target()
    if target == "ares":
        tools().ares.require()
    with (
        scratch.built(contents, target, tools(), options.project) as folder,
        start_game(folder, contents.rom, target, tools()) as game,
    ):
        while (line := game.read_line(None)) is not None:
            print(line.replace("@error ", "error: ", 1), file=out)
    return 1 if game.status else 0


def _object_json(state: ObjectState) -> dict[str, Any]:
    position, rotation, scale = state.matrix.decompose()
    result = {
        "position": position[:],
        "rotation": rotation[:],
        "scale": scale[:],
        "visible": state.visible,
    }
    if state.velocity is not None and state.gravity is not None:
        result |= {
            "velocity": state.velocity[:],
            "gravity": state.gravity[:],
            "asleep": state.asleep,
        }
    return result


def _simulate(options: Namespace, out: TextIO) -> int:
    actions = script.parse(script.decode(files.read(options.input))) if options.input else []
    export = _prepare(options)
    _warn(export)
    report = script.Report.STATE | (script.Report.PICTURE if options.picture else 0)
    actions = script.schedule(actions, {options.steps: report})
    transcript = simulate(export.checked(), actions, options.on, tools(), options.project)
    if options.picture:
        files.write(options.picture, png.encode(transcript.frames[-1].picture))
    state = transcript.states[-1]
    objects = {name: _object_json(each) for name, each in state.objects.items()}
    result = {"steps": state.step, "clock": state.clock, "objects": objects, "log": transcript.log}
    text = json.dumps(result, indent=2) + "\n"
    if options.out:
        files.write(options.out, text.encode())
    else:
        out.write(text)
    return 0


def _preview(options: Namespace, _out: TextIO) -> int:
    problems = files.open_scene(options.file)
    scene, view_layer = bpy.context.scene, bpy.context.view_layer
    cameras = [obj for obj in exported_objects(view_layer) if obj.type == "CAMERA"]
    if cameras and not scene.camera:  # as in any glTF file. The game makes the same choice
        scene.camera = min(cameras, key=lambda obj: obj.name_full)
        message = f'The scene has no active camera, so "{scene.camera.name}" is used.'
        problems.append(Problem("NOTE", message))
    with suppress(OSError):  # writing will say what is wrong
        options.picture.parent.mkdir(parents=True, exist_ok=True)
    write_preview(scene, options.picture, *_PREVIEW_SIZE)
    found = pipeline.Export(problems + portals.problems(scene, view_layer))
    _list_problems(found, sys.stderr)
    return 1 if found.messages("ERROR") else 0


def _doctor(_options: Namespace, out: TextIO) -> int:
    print(f"found    Blender {bpy.app.version_string}", file=out)
    for tool in tools().every():
        if tool.path:
            print(f"found    {tool.name}: {tool.path}", file=out)
        else:
            print(f"missing  {tool.name}. {tool.remedy} {tool.page}".rstrip(), file=out)
    print("\nChecking and exporting need none of these.", file=out)
    for what, needed in (
        ("Playing on this computer", tools().for_desktop()),
        ("Building a ROM", tools().for_rom()),
        ("Playing a ROM", [*tools().for_rom(), tools().ares]),
    ):
        missing = ", ".join(tool.name for tool in needed if not tool.path)
        print(f"{what} {f'needs: {missing}' if missing else 'is ready'}.", file=out)
    return 0


COMMANDS = {
    "check": _check,
    "export": _export,
    "build": _export,
    "run": _run,
    "simulate": _simulate,
    "preview": _preview,
    "doctor": _doctor,
}
