"""Builds pages, and drives them in Chromium through Playwright."""

import io
import subprocess
import tempfile
import time
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import bpy
import numpy as np
import pytest
from mathutils import Quaternion, Vector
from PIL import Image

from liminal64.exporters.web import chromium, compiler
from liminal64.exporters.web.page import page
from liminal64.exporters.write import project
from support.build import add_box, add_camera, glow
from support.physics import EYE, add_floor, add_player

A, B, Z, START, L, R, C_UP, C_DOWN, C_LEFT, C_RIGHT, D_UP, D_DOWN, D_LEFT, D_RIGHT = (
    1 << bit for bit in range(14)
)
RADIANS_PER_PIXEL = 0.0025
FOCAL_LENGTH = 320 * 24 / 36  # of the yard's camera, in the console's pixels
PATIENCE = 60  # seconds


def add_yard(color=(1, 0, 0)):
    """A wide floor, and a player who faces along Y toward a far beacon at the height of its eye."""
    bpy.ops.wm.read_homefile(use_empty=True, use_factory_startup=True)
    add_camera(lens=24, clip_end=1000)
    add_floor(400)
    add_box("Beacon", (3, 3, 3), glow(color), location=(0, 100, EYE))
    add_player()


def compiled(contents, code=None, *, simulation=False, source="main.c", makefile=""):
    """Return the WebAssembly of a game, built with warnings as errors."""
    if not compiler.zig():
        pytest.skip("not installed: ziglang")
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        if code:
            (folder / "src").mkdir()
            (folder / "src" / source).write_text(code, encoding="utf-8")
        project.write(contents, folder)
        with (folder / "Makefile").open("a") as file:
            file.write(makefile)
        command = [*compiler.command(folder, simulation), "-Wextra", "-Wshadow", "-Werror"]
        subprocess.run(command, cwd=folder, check=True)
        return (folder / compiler.WASM).read_bytes()


@dataclass(frozen=True)
class Game:
    wasm: bytes
    title: str
    files: dict

    def write(self, folder, **options):
        path = folder / "index.html"
        path.write_bytes(page(self.wasm, self.title, self.files, **options))
        return path


def require_chromium():
    return chromium.find() or pytest.skip("not installed: Chromium")


@contextmanager
def open_browser(*flags):
    driver = pytest.importorskip("playwright.sync_api")
    options = {"executable_path": require_chromium(), "args": [*chromium.flags(), *flags]}
    with driver.sync_playwright() as playwright, playwright.chromium.launch(**options) as browser:
        yield browser


@dataclass
class Step:
    """What the probe sees as a step begins."""

    held: int
    stick: tuple
    position: Vector
    heading: float
    """In radians, leftward from the Y axis."""

    @classmethod
    def parse(cls, line):
        held, x, y, *pose = map(float, line.split()[1:])
        return cls(int(held), (x, y), Vector(pose[:3]), Quaternion(pose[3:]).to_euler().z)


class Tab:
    """A page, and all that it has logged, thrown and asked for."""

    def __init__(self, page):
        self.page = self.frame = page
        self.steps, self.log, self.errors, self.requests = [], [], [], []
        page.set_default_timeout(1000 * PATIENCE)
        page.on("console", lambda message: self._read(message.text))
        page.on("pageerror", lambda error: self.errors.append(error))
        page.on("request", lambda request: self.requests.append(request.url))

    def _read(self, line):
        if line.startswith("step "):
            self.steps.append(Step.parse(line))
        else:
            self.log.append(line)

    def open(self, path):
        self.page.goto(path.as_uri())
        self.wait_until(lambda: self.state != "loading")
        return self

    @property
    def state(self):
        return self.frame.locator("body").get_attribute("data-state")

    @property
    def words(self):
        """All the text that can be seen."""
        return self.frame.locator("body").inner_text()

    def wait_until(self, condition):
        deadline = time.monotonic() + PATIENCE
        while not condition():
            assert time.monotonic() < deadline, (self.words, self.log, self.errors)
            self.page.wait_for_timeout(10)

    def wait(self, steps=6):
        """Let at least so many more steps pass, and return the last."""
        self.frame.evaluate("new Promise(requestAnimationFrame)")  # by when input has arrived
        goal = len(self.steps) + steps
        self.wait_until(lambda: len(self.steps) >= goal)
        return self.steps[-1]

    def play(self):
        """Click on Play, which locks the pointer."""
        self.frame.get_by_role("button", name="Play").or_(
            self.frame.get_by_role("button", name="Resume")
        ).click()
        self.wait_until(lambda: self.frame.evaluate("document.pointerLockElement !== null"))
        return self.wait()

    def hold(self, key, steps):
        """Hold a key, and return the step by which the player has come to rest."""
        self.page.keyboard.down(key)
        self.wait(steps)
        self.page.keyboard.up(key)
        return self.wait(12)

    def picture(self):
        """What the window shows of the canvas, at the console's size."""
        image = Image.open(io.BytesIO(self.frame.locator("canvas").screenshot())).convert("RGB")
        return np.asarray(image.resize((320, 240), Image.Resampling.NEAREST))

    def beacon(self, color=(255, 0, 0)):
        """The middle of the beacon, in the console's pixels right of and above the centre."""
        rows, columns = np.nonzero((self.picture() == color).all(axis=2))
        assert len(rows) > 20
        return columns.mean() - 159.5, 119.5 - rows.mean()
