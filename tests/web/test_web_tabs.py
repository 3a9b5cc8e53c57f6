"""A tab that is hidden. Playwright keeps its pages in sight, so Chromium is driven without it."""

import json
import re
import time
from http.client import HTTPConnection

import bpy
import pytest
from web_support import PATIENCE, add_yard, require_chromium

from liminal64.exporters.launch.process import Process
from liminal64.exporters.launch.tools import environment
from liminal64.exporters.web import chromium
from liminal64.exporters.web.preview import publish
from support.game import prepare


class Window:
    def __init__(self, process):
        self._process = process
        self._port = int(self._expect(r"DevTools listening on ws://127.0.0.1:(\d+)", PATIENCE)[1])

    def _expect(self, pattern, seconds):
        deadline = time.monotonic() + seconds
        while (left := deadline - time.monotonic()) > 0:
            if found := re.search(pattern, self._process.read_line(left) or ""):
                return found
        return None

    def ask(self, request):
        connection = HTTPConnection("127.0.0.1", self._port)
        connection.request("PUT", f"/json/{request}")
        return connection.getresponse().read()

    def open(self, address):
        return json.loads(self.ask(f"new?{address}"))["id"]

    def tabs(self):
        return [tab["id"] for tab in json.loads(self.ask("list"))]

    def next_x(self, seconds=PATIENCE):
        """Where the probe's player is at its next step, or None if that does not come."""
        found = self._expect(r'"step \S+ \S+ \S+ (\S+)', seconds)
        return found and float(found[1])

    def cover(self):
        """Open another tab, and wait until the game has fallen silent."""
        self.open("about:blank")
        assert any(self.next_x(0.5) is None for _ in range(60 * PATIENCE))


@pytest.fixture
def window(tmp_path):
    command = [require_chromium(), "--headless", "--enable-logging=stderr", *chromium.flags()]
    command += ["--remote-debugging-port=0", f"--user-data-dir={tmp_path}/profile", "about:blank"]
    with Process(command, tmp_path, environment()) as process:
        yield Window(process)


def test_a_hidden_game_pauses_and_a_new_tab_takes_its_place(window, probe, tmp_path):
    def run(x):
        add_yard()
        bpy.data.objects["Player"].location.x = x
        return publish(tmp_path, probe.wasm, "", {"scene.l64": prepare().checked().scene})

    old = window.open(run(x=7).as_uri())
    assert window.next_x() == 7
    window.cover()
    window.ask(f"activate/{old}")
    assert window.next_x(1) is None, "it stays paused"

    window.cover()
    new = window.open(run(x=-3).as_uri())
    assert window.next_x() == 7
    assert any(old not in window.tabs() or time.sleep(0.1) for _ in range(10 * PATIENCE))
    assert new in window.tabs()
