"""Which ways of building and playing a game work on this computer, and what the others lack."""

from dataclasses import dataclass, replace

from ...addon.problems import LiminalError
from ..web import chromium
from . import players
from .build import compilers, zig
from .tools import Target, Tool, Tools


@dataclass(frozen=True)
class Way:
    target: Target
    plays: bool
    label: str


BUILDS: dict[Target, Way] = {
    "ares": Way("ares", False, "Building a ROM"),
    "web": Way("web", False, "Building a web page"),
}
PLAYS: dict[Target, Way] = {
    "ares": Way("ares", True, "Playing a ROM"),
    "desktop": Way("desktop", True, "Playing on this computer"),
    "web": Way("web", True, "Playing in the browser"),
}
"""The best comes first."""
EVERY = (*PLAYS.values(), *BUILDS.values())


def browser() -> Tool:
    return Tool("Chromium", chromium.find(), "Install it, or Chrome, to simulate on the web.")


def _player(target: Target) -> Tool:
    name = "The N64 player" if target == "ares" else "The web player"
    found = players.find(target)
    tool = Tool(
        name, found.program if found else None, "It comes with the zip that `make dist` makes."
    )
    return replace(tool, fault="is of another version") if players.has_stale(target) else tool


def every_player() -> list[Tool]:
    return [_player(target) for target in BUILDS]


def every_tool(tools: Tools) -> list[Tool]:
    return [tools.ares, *tools.for_rom(), tools.compiler, tools.sdl, zig(), browser()]


@dataclass(frozen=True)
class Ways:
    tools: Tools
    own_code: str | None = None
    """A file of the project that a player would leave out."""

    def player(self, target: Target) -> players.Player | None:
        """Return the player that saves compiling the project, if there is one."""
        return None if self.own_code else players.find(target)

    def missing(self, way: Way) -> list[Tool]:
        needed = [] if self.player(way.target) else compilers(way.target, self.tools)
        if way == PLAYS["ares"]:
            needed.append(self.tools.ares)
        return [tool for tool in needed if not tool.path]

    def best(self) -> Way:
        """If no way to play works, return the one that is easiest to mend."""
        return next((way for way in PLAYS.values() if not self.missing(way)), PLAYS["web"])

    def why_compiled(self, target: Target) -> str:
        """Return a sentence, or nothing if there is a player or could be none."""
        if target == "desktop" or self.player(target):
            return ""
        if self.own_code:
            return f"The project has its own {self.own_code}, so it must be compiled."
        player = _player(target)
        return f"{player.name} {player.fault}, so the game must be compiled."

    def lacks(self, way: Way) -> str:
        """List the missing tools in a few words."""
        return ", ".join(
            tool.name.replace("A ", "a ", 1) + ("" if tool.is_absent else f" (which {tool.fault})")
            for tool in self.missing(way)
        )

    def summary(self, way: Way) -> str:
        names = self.lacks(way)
        return f"{way.label} needs: {names}." if names else f"{way.label} is ready."

    def obstacle(self, way: Way) -> str:
        """Say what is missing, if anything is, how to get it, and what works meanwhile."""
        missing = self.missing(way)
        if not missing:
            return ""
        lacks_compiler = any(tool != self.tools.ares for tool in missing)
        working = [
            each.label[0].lower() + each.label[1:] for each in EVERY if not self.missing(each)
        ]
        lines = [
            self.why_compiled(way.target) if lacks_compiler else "",
            *(tool.problem for tool in missing),
            f"What works now: {', '.join(['exporting', *working])}.",
        ]
        return "\n".join(filter(None, lines))

    def require(self, way: Way) -> None:
        if obstacle := self.obstacle(way):
            raise LiminalError(obstacle)
