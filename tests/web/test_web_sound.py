"""The page's sound, as it reaches the loudspeakers."""

import bpy
import numpy as np
import pytest
from pytest import approx
from web_support import Game, add_yard

from liminal64.addon.synthesis import RATE
from support.game import prepare
from support.sound import level, pitch, stereo_sound, worst_click

# Puts an analyser before the loudspeakers, and notes when each chunk is to start.
TAP = """
globalThis.starts = [];
const { connect } = AudioNode.prototype;
AudioNode.prototype.connect = function (to) {
  if (to instanceof AudioDestinationNode) {
    const sides = new ChannelSplitterNode(to.context, { numberOfOutputs: 2 });
    connect.call(this, sides);
    globalThis.taps = [0, 1].map((side) => {
      const tap = new AnalyserNode(to.context, { fftSize: 4096 });
      return connect.call(sides, tap, side);
    });
  }
  return connect.call(this, to);
};
const { start } = AudioBufferSourceNode.prototype;
AudioBufferSourceNode.prototype.start = function (when) {
  starts.push(when);
  start.call(this, when);
};
"""
LATEST = """taps.map((tap) => {
  const samples = new Float32Array(tap.fftSize);
  tap.getFloatTimeDomainData(samples);
  return [...samples];
})"""


@pytest.fixture
def musical(probe, new_tab, tmp_path):
    add_yard()
    bpy.context.scene.liminal64.music = stereo_sound(400, 600, 0.5)
    contents = prepare().checked()
    tab = new_tab()
    tab.page.add_init_script(TAP)
    game = Game(probe.wasm, contents.title, {"scene.l64": contents.scene, **contents.files})
    return tab.open(game.write(tmp_path))


def latest(tab):
    return np.array(tab.page.evaluate(LATEST)).T


def wait_for_music(tab):
    """A busy machine may leave a gap, so this waits for a stretch with none."""

    def is_unbroken():
        left, right = latest(tab).T
        is_loud = level(left) == approx(0.5, rel=0.02)
        return is_loud and max(worst_click(left, 400), worst_click(right, 600)) < 0.015

    tab.wait_until(is_unbroken)


def test_sound_starts_at_the_first_key_and_stops_for_the_mute_button_and_a_pause(musical):
    tab, mute = musical, musical.page.get_by_role("button", name="Mute")
    assert tab.page.evaluate("globalThis.taps") is None and mute.is_visible()
    tab.page.keyboard.press("KeyW")
    wait_for_music(tab)
    assert [pitch(side) for side in latest(tab).T] == approx([400, 600], rel=0.002)
    assert np.median(np.diff(tab.page.evaluate("starts"))) * RATE == approx(368)

    mute.click()
    tab.wait_until(lambda: np.abs(latest(tab)).max() < 1e-4)
    assert tab.state == "playing" and mute.get_attribute("aria-pressed") == "true"
    mute.click()
    wait_for_music(tab)
    tab.page.keyboard.press("Escape")
    tab.wait_until(lambda: np.abs(latest(tab)).max() < 1e-4)
    assert tab.errors == []


def test_a_silent_game_has_no_mute_button_and_starts_no_audio(new_tab, index):
    tab = new_tab()
    tab.page.add_init_script(TAP)
    tab.open(index)
    assert not tab.page.get_by_role("button", name="Mute").is_visible()
    tab.play()
    assert tab.page.evaluate("globalThis.taps") is None
