"""From a Blender scene to an exported project: read, compile, write."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from pathlib import Path

import bpy
import numpy as np
from mathutils import Matrix

from ..addon import levels
from ..addon.problems import LiminalError, Problem
from ..addon.rules.level import Level
from . import limits, replacing
from .compile import checks
from .compile.budget import Budget, measure
from .compile.faces.arrange import economize
from .compile.scene import CompiledScene, compile_scene
from .format.constants import MAX_LEVELS
from .levels import bundle
from .levels.cache import Cache
from .measure.survey import Survey
from .merging import merged
from .model.rigging import freeze_largest
from .model.scene import Scene
from .model.sounds import SOUND_SUFFIX
from .model.start import start_at
from .read.borrow import away_from
from .read.scene import UNTITLED, read_scene
from .write import project, scene_file

_SEVERITIES = ("ERROR", "WARNING", "NOTE")


@dataclass
class Export:
    """A scene that is ready to be written, unless one of its problems is an error."""

    problems: list[Problem] = field(default_factory=list)
    budget: Budget | None = None
    """None if an error stopped the work before anything could be measured."""
    contents: project.Contents | None = None
    part: bundle.Part | None = None
    """One level's share of the game that it goes into."""
    budgets: dict[str, Budget] = field(default_factory=dict)
    """Of a game's levels, by name. `budget` is then the active one's, with the whole ROM."""
    model: Scene | None = None
    """The active level as it was read, and then as it was compiled."""
    compiled: CompiledScene | None = None
    survey: Survey | None = None
    """The active level's slowest places, once it has been measured."""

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
    while True:
        compiled = compile_scene(model, export.problems)
        data = scene_file.pack(compiled.sections)
        export.budget = measure(model, compiled, len(data))
        if export.budget.ram_bytes <= limits.RAM:
            break
        can_economize = compiled.has_extras and not model.is_frugal
        if not (saving := economize(model) if can_economize else freeze_largest(model)):
            break
        export.problems.append(saving)
    export.model, export.compiled = model, compiled
    if export.budget.ram_bytes > limits.RAM:
        export.problems.append(_too_much_memory(export.budget))
    if not export.messages("ERROR"):
        names = [obj.name for obj in model.objects]
        own_count = sum(not (obj.is_instance or obj.is_stand_in) for obj in model.objects)
        source = replacing.source_of(scene)
        export.contents = project.Contents(
            model.title, data, names, own_count, source, model.audio.files(), saves=model.saves()
        )
        has_player = any(obj.physics and obj.physics.is_player for obj in model.objects)
        variables = frozenset(model.variables())
        export.part = bundle.Part(scene.name_full, export.contents, variables, has_player)


def _prepare_alone(
    scene: bpy.types.Scene, view_layer: bpy.types.ViewLayer, eye: Matrix | None = None
) -> Export:
    export = Export()
    try:
        _fill(export, scene, view_layer, eye)
    except LiminalError as error:
        export.problems.append(Problem("ERROR", str(error)))
    return export


recent = Cache()
"""The levels that have been exported. The operators tell it of edits."""


def _recent_or_new(active: Level, reuse: bool) -> dict[bpy.types.Scene, Export]:
    """Return the exports of the game's other levels."""
    kept = recent.unchanged(active) if reuse else {}
    made = {}
    for other in (each for each in active.others if each not in kept):
        layer = levels.view_layer_of(other)
        with bpy.context.temp_override(scene=other, view_layer=layer):
            made[other] = _prepare_alone(other, layer)
    if reuse:
        recent.keep(active, made)
    return kept | made


def _prepare_levels(
    scene: bpy.types.Scene, view_layer: bpy.types.ViewLayer, eye: Matrix | None, reuse: bool
) -> dict[bpy.types.Scene, Export]:
    """The active level comes last, so that objects which it shares end up as it has them."""
    with away_from(scene, view_layer):
        exports = _recent_or_new(Level(scene, view_layer), reuse)
    exports[scene] = _prepare_alone(scene, view_layer, eye)
    return {each: exports[each] for each in levels.game_of(scene)}


def _in_level(problem: Problem, name: str) -> Problem:
    return replace(problem, message=f'Level "{name}": {problem.message}', scene=name)


def _join(exports: dict[bpy.types.Scene, Export], scene: bpy.types.Scene, start: int) -> Export:
    own = exports[scene]
    game = Export(model=own.model, compiled=own.compiled)
    parts = [export.part for export in exports.values() if export.part]
    for level, export in exports.items():
        problems = [*export.problems]
        if budget := export.budget:
            more = bundle.memory_beside(export.part, parts) if export.part else 0
            budget = game.budgets[level.name_full] = replace(
                budget, ram_bytes=budget.ram_bytes + more
            )
            problems += [_too_much_memory(budget)] * (budget.ram_bytes > limits.RAM and more > 0)
        game.problems += (_in_level(problem, level.name_full) for problem in problems)
    game.budget = game.budgets.get(scene.name_full)
    if len(parts) == len(exports) and game.budget and own.contents:
        game.contents = replace(bundle.join(parts, start), source=replacing.source_of(scene))
        more = bundle.stored_size(game.contents) - bundle.stored_size(own.contents)
        sounds = (data for name, data in game.contents.files.items() if name.endswith(SOUND_SUFFIX))
        game.budget = replace(
            game.budget, rom_bytes=game.budget.rom_bytes + more, sound_bytes=sum(map(len, sounds))
        )
    return game


def _check_whole(game: Export, exports: Iterable[Export]) -> None:
    if game.contents and game.budget:
        parts = [export.part for export in exports if export.part]
        game.problems += bundle.problems(parts, game.budget.rom_bytes)
        if game.contents.saves and game.contents.title == UNTITLED:
            message = "The game has no title, by which its saves are told from others'. Type one."
            game.problems.append(Problem("NOTE", message))
    if game.messages("ERROR"):
        game.contents = None


def prepare(
    scene: bpy.types.Scene,
    view_layer: bpy.types.ViewLayer,
    eye: Matrix | None = None,
    *,
    to_play: bool = False,
    reuse: bool = False,
) -> Export:
    """Read and compile a scene, with the other levels if it is one. Nothing is written or changed.

    A game starts in its first level, or with `to_play` in `scene`, and with an `eye`, there. With
    `reuse`, other levels that have not changed are not read again.
    """
    scenes = levels.game_of(scene)
    if len(scenes) > MAX_LEVELS:
        message = f"The game has {len(scenes)} levels; the limit is {MAX_LEVELS}. Join some."
        return Export([Problem("ERROR", message)])
    if levels.is_level(scene):
        exports = _prepare_levels(scene, view_layer, eye, reuse)
        game = _join(exports, scene, scenes.index(scene) if to_play or eye is not None else 0)
    else:
        game = _prepare_alone(scene, view_layer, eye)
        exports = {scene: game}
    _check_whole(game, exports.values())
    distinct = merged(game.problems)
    game.problems = sorted(distinct, key=lambda problem: _SEVERITIES.index(problem.severity))
    return game
