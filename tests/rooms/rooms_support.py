"""Plays one export with its rooms and without."""

import dataclasses

import numpy as np

from liminal64.exporters.compile.rooms.payoff import Trial
from liminal64.exporters.format import rooms
from support.game import play, prepare
from support.scene_file import SceneFile


def always_divide(monkeypatch):
    """Give a level its cells, even if they do not pay."""
    monkeypatch.setattr(Trial, "is_open", lambda *_: False)
    monkeypatch.setattr(Trial, "pays", lambda *_: True)


def on_and_off(steps, on="desktop", **options):
    """Return the frames after those steps, with occlusion and without."""
    contents = prepare().checked()
    bare = SceneFile(contents.scene).with_records({each.tag: [] for each in rooms.SECTIONS})
    report = {"pictures" if on in ("desktop", "ares") else "frames": steps}
    return [
        play(max(steps), on=on, contents=each, **report, **options).frames
        for each in (contents, dataclasses.replace(contents, scene=bare))
    ]


def changed_pixels(frames, others):
    pairs = zip(frames, others, strict=True)
    return np.array([(a.picture != b.picture).any(axis=2).sum() for a, b in pairs])


def triangles(frames):
    return np.array([frame.triangles for frame in frames])
