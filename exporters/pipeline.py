"""From a Blender scene to an exported project: read, compile, write."""

from dataclasses import dataclass, field
from pathlib import Path

import bpy
import numpy as np
from mathutils import Matrix

from ..addon.problems import LiminalError, Problem
from . import limits, replacing
from .compile import checks
from .compile.budget import Budget, measure
from .compile.scene import compile_scene
from .model.start import start_at
from .read.scene import read_scene
from .write import project, scene_file

_SEVERITIES = ("ERROR", "WARNING", "NOTE")


@dataclass
class Export:
    """A scene that is ready to be written, unless one of its problems is an error."""

    problems: list[Problem] = field(default_factory=list)
    budget: Budget | None = None
    """None if an error stopped the work before anything could be measured."""
    contents: project.Contents | None = None

    def messages(self, severity: str) -> list[str]:
        return [problem.message for problem in self.problems if problem.severity == severity]

    def checked(self) -> project.Contents:
        """Return what to write, or raise a LiminalError with every error."""
        if self.contents is None:
            raise LiminalError("\n".join(self.messages("ERROR")))
        return self.contents

    def write(self, directory: Path) -> None:
        contents = self.checked()
        other = contents.source and replacing.other_game(directory, contents.source)
        self.problems += project.write(contents, directory)
        if other:
            message = (
                f'"{directory}" held an export of {other}, which this one has replaced. To keep '
                "both, give each a folder of its own."
            )
            self.problems.append(Problem("WARNING", message))


def _too_much_memory(costs: Budget) -> Problem:
    items = ", ".join(f"{name} ({size / 1024:,.0f} KB)" for name, size in costs.largest[:3])
    message = (
        f"The scene needs {costs.ram_bytes / 2**20:.2f} MB of memory, and the console has "
        f"{limits.RAM // 2**20} MB. Simplify or remove the largest items: {items}."
    )
    return Problem("ERROR", message)


def _fill(
    export: Export, scene: bpy.types.Scene, view_layer: bpy.types.ViewLayer, eye: Matrix | None
) -> None:
    model = read_scene(scene, view_layer, export.problems)
    checks.require_limits(model)
    faults = list(checks.problems(model))
    export.problems += faults
    if any(fault.severity == "ERROR" for fault in faults):
        return
    if eye is not None:
        start_at(model, np.array(eye))
    compiled = compile_scene(model, export.problems)
    data = scene_file.pack(compiled.sections)
    export.budget = measure(model, compiled, len(data))
    if export.budget.ram_bytes > limits.RAM:
        export.problems.append(_too_much_memory(export.budget))
    if not export.messages("ERROR"):
        names = [obj.name for obj in model.objects]
        own_count = sum(not (obj.is_instance or obj.is_stand_in) for obj in model.objects)
        source = replacing.source_of(scene)
        export.contents = project.Contents(model.title, data, names, own_count, source)


def prepare(
    scene: bpy.types.Scene, view_layer: bpy.types.ViewLayer, eye: Matrix | None = None
) -> Export:
    """Read and compile a scene. Nothing is written, and the scene is left as it was.

    With an `eye`, the game starts there.
    """
    export = Export()
    try:
        _fill(export, scene, view_layer, eye)
    except LiminalError as error:
        export.problems.append(Problem("ERROR", str(error)))
    distinct = dict.fromkeys(export.problems)
    export.problems = sorted(distinct, key=lambda problem: _SEVERITIES.index(problem.severity))
    return export
