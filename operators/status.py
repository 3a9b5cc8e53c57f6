"""The last check, and the build and the game that go on in the background. Nothing is saved."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from pathlib import Path

import bpy

from ..addon import handlers
from ..addon.levels import game_of
from ..addon.problems import LiminalError
from ..exporters.compile.budget import Budget
from ..exporters.launch.build import Build
from ..exporters.launch.process import Process
from ..exporters.pipeline import Export

_INTERVAL = 0.15


@dataclass
class Status:
    export: Export | None = None
    scene_uid: int = 0
    """Of the scene that `export` was made from."""
    build: Build | None = None
    game: Process | None = None
    message: str = ""
    failed: bool = False
    result: Path | None = None
    """What was built, if that is what the message says."""
    over_budget: dict[str, str] = field(default_factory=dict)
    """The budgets that the last game's log has named, each with its remedy."""

    def export_of(self, scene: bpy.types.Scene) -> Export | None:
        """Return the last check, if it was of `scene`, or of the game that it is a level of."""
        is_of_it = any(each.session_uid == self.scene_uid for each in game_of(scene))
        return self.export if is_of_it else None

    def budget_of(self, scene: bpy.types.Scene) -> Budget | None:
        export = self.export_of(scene)
        if not (export and export.budget) or scene.session_uid == self.scene_uid:
            return export.budget if export else None
        level = export.budgets.get(scene.name_full)
        return replace(level, rom_bytes=export.budget.rom_bytes) if level else None

    def say(self, message: str, failed: bool = False) -> None:
        self.message, self.failed, self.result = message, failed, None
        for window in bpy.context.window_manager.windows:
            for area in window.screen.areas:
                if area.type == "VIEW_3D":
                    area.tag_redraw()

    def show_check(self, export: Export, scene: bpy.types.Scene) -> None:
        self.export, self.scene_uid = export, scene.session_uid
        self.say("")

    def show_result(self, path: Path) -> None:
        self.say(f"Built {path}")
        self.result = path


status = Status()
_after_build: list[Callable[[], None]] = []


def follow_build(build: Build, then: Callable[[], None]) -> None:
    """Let `build` go on while Blender does, and call `then` if it succeeds."""
    status.build = build
    _after_build[:] = [then]
    status.say("")
    _wake()


def follow_game(game: Process) -> None:
    stop_game()
    status.game = game
    status.over_budget.clear()
    _wake()


def cancel_build() -> None:
    if status.build:
        status.build.cancel()
        status.build = None
        status.say("The build was cancelled.")


def stop_game() -> None:
    if status.game:
        status.game.stop()
        status.game = None


def _wake() -> None:
    if not bpy.app.timers.is_registered(_tick):
        bpy.app.timers.register(_tick, first_interval=_INTERVAL, persistent=True)


def _relay(game: Process) -> None:
    """Pass the game's log on to Blender's console."""
    while (line := game.read_line(0)) is not None:
        print(line)
        if hit := re.fullmatch(r"Over budget \((.+?)\): (.+)", line.strip()):
            status.over_budget[hit[1]] = hit[2]
            status.say(status.message, status.failed)  # which redraws the panels
        if line.startswith("@error "):
            status.say(line.removeprefix("@error "), failed=True)
    if game.status is not None:
        status.game = None
        if game.status and not status.failed:
            status.say("The game ended with an error. Blender's console has its log.", failed=True)


def _tick() -> float | None:
    try:
        if build := status.build:
            status.say("")
            if build.poll():
                status.build = None
                _after_build.pop()()
    except LiminalError as error:
        status.build = None
        status.say(str(error), failed=True)
    if status.game:
        _relay(status.game)
    return _INTERVAL if status.build or status.game else None


def _forget(*_: object) -> None:
    status.over_budget.clear()
    cancel_build()
    status.export, status.message, status.failed, status.result = None, "", False, None


def register() -> None:
    handlers.subscribe("load_pre", _forget)


def unregister() -> None:
    handlers.unsubscribe("load_pre", _forget)
    _forget()
    stop_game()
    if bpy.app.timers.is_registered(_tick):
        bpy.app.timers.unregister(_tick)
