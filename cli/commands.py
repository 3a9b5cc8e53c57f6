"""What each subcommand does. Results go to `out`, and all else to standard error."""

import json
import os
import sys
from argparse import Namespace
from contextlib import suppress
from dataclasses import asdict
from pathlib import Path
from typing import Any, TextIO

import bpy

from ..addon import png
from ..addon.levels import first_of
from ..addon.portals import query as portals
from ..addon.portals.preview.picture import write_preview
from ..addon.problems import LiminalError, Problem
from ..addon.synthesis import wav_file
from ..addon.visibility import exported_objects
from ..exporters import pipeline, summary
from ..exporters.format.constants import SOUND_RATE
from ..exporters.launch import save_chip, scratch, script, ways
from ..exporters.launch.game import Game
from ..exporters.launch.places import expand_home
from ..exporters.launch.report import Frame, ObjectState
from ..exporters.launch.simulate import simulate
from ..exporters.measure.survey import survey
from ..exporters.write.own_files import own_code
from ..operators.preferences import tools
from . import files

_PREVIEW_SIZE = (320, 240)


def _prepare(options: Namespace) -> pipeline.Export:
    problems = files.open_scene(options.file)
    to_play = options.command in {"run", "simulate"}
    export = pipeline.prepare(bpy.context.scene, bpy.context.view_layer, to_play=to_play)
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
    if options.measure and export.model and export.compiled:
        export.survey = survey(export.model, export.compiled)
    if options.json:
        print(json.dumps(summary.as_json(export), indent=2), file=out)
    else:
        rows = (
            [*summary.figures(export.budget), *summary.largest(export.budget)]
            if export.budget
            else []
        )
        rows += [(f'Level "{name}"', size) for name, size in summary.memory_of_levels(export)]
        width = max((len(name) for name, _ in rows), default=0)
        for name, value in rows:
            print(f"{name:{width}}  {value}", file=out)
        if export.survey:
            print(*summary.survey_lines(export.survey), sep="\n", file=out)
        _list_problems(export, out)
    return 1 if export.messages("ERROR") else 0


def _export(options: Namespace, out: TextIO) -> int:
    export = _prepare(options)
    try:
        export.write(options.directory)
    finally:
        _warn(export)
    print(_build(options, export) if options.command == "build" else options.directory, file=out)
    return 0


def _build(options: Namespace, export: pipeline.Export) -> Path:
    way = ways.BUILDS["web" if options.target == "web" else "ares"]
    here = ways.Ways(tools(), own_code(options.directory))
    here.require(way)
    game = Game(options.directory, export.checked(), way.target, here)
    if build := game.compile():
        build.wait()
    return game.ship()


def _note_unused_code(options: Namespace) -> None:
    """The scene's own project is the likeliest, but any that lies beside the file will do."""
    if options.project:
        return
    named = bpy.path.abspath(first_of(bpy.context.scene).liminal64.directory)
    beside = options.file.parent
    with suppress(OSError):
        for folder in (beside / expand_home(named), beside, *sorted(beside.iterdir())):
            if os.path.isfile(folder / "liminal/liminal.mk") and (code := own_code(folder)):  # noqa: PTH113
                print(
                    f'note: The project "{folder}" has its own {code}, which is left out. To '
                    "include it, name the project with --project.",
                    file=sys.stderr,
                )
                return


def _run(options: Namespace, out: TextIO) -> int:
    export = _prepare(options)
    _warn(export)
    _note_unused_code(options)
    with scratch.exported(export.checked(), options.project) as folder:
        here = ways.Ways(tools(), own_code(folder))
        way = ways.PLAYS[options.on] if options.on else here.best()
        here.require(way)
        if not here.player(way.target):
            scratch.build(folder, way.target, here.tools)
        process = Game(folder, export.checked(), way.target, here).play(str(options.file))
        if process is None:
            return 0
        with process:
            while (line := process.read_line(None)) is not None:
                print(line.replace("@error ", "error: ", 1), file=out)
    return 1 if process.status else 0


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


def _frame_json(frame: Frame, on: str) -> dict[str, float]:
    """Only ares has the console's processors. The time for pixels is an estimate everywhere."""
    times = {"cpu_ms": frame.cpu_us, "rsp_ms": frame.rsp_us} if on == "ares" else {}
    times["fill_ms"] = frame.fill_us
    counts = {"views": frame.views, "triangles": frame.triangles, "dropped": frame.dropped}
    return counts | {name: round(us / 1000, 2) for name, us in times.items()}


def _simulate(options: Namespace, out: TextIO) -> int:
    actions = script.parse(script.decode(files.read(options.input))) if options.input else []
    export = _prepare(options)
    _warn(export)
    _note_unused_code(options)
    report = script.Report.STATE | (script.Report.PICTURE if options.picture else 0)
    report |= script.Report.RULES if options.log_rules else 0
    report |= script.Report.SAVE if options.save else 0
    report |= script.Report.SOUND if options.sound else 0
    actions = script.schedule(actions, {options.steps: report})
    save = options.save and (files.read(options.save) if options.save.exists() else b"")
    transcript = simulate(export.checked(), actions, options.on, tools(), options.project, save)
    if transcript.save and transcript.save != save_chip.fitted(save):
        files.write(options.save, transcript.save)
    if options.picture:
        files.write(options.picture, png.encode(transcript.frames[-1].picture))
    if options.sound:
        heard = transcript.sound[: options.steps * SOUND_RATE // 60]
        files.write(options.sound, wav_file(heard, SOUND_RATE))
    state = transcript.states[-1]
    objects = {name: _object_json(each) for name, each in state.objects.items()}
    result = {
        "steps": state.step,
        "clock": state.clock,
        "level": state.level or bpy.context.scene.name,
        "objects": objects,
        "variables": state.variables,
        "text": state.text,
        "log": transcript.log,
    }
    if options.picture:
        result["frame"] = _frame_json(transcript.frames[-1], options.on)
    if options.log_rules:
        result["rules"] = [asdict(each) for each in transcript.fired]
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
    for tool in (*ways.every_player(), *ways.every_tool(tools())):
        if tool.path:
            print(f"found    {tool.name}: {tool.path}", file=out)
        else:
            print(f"missing  {tool.problem}", file=out)
    print("\nChecking and exporting need none of these.", file=out)
    for heading, code in (("With no code of your own", None), ("With code", "src/main.c")):
        print(f"\n{heading}:", file=out)
        for way in ways.EVERY:
            print(f"  {ways.Ways(tools(), code).summary(way)}", file=out)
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
