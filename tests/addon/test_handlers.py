"""The dispatcher of handlers."""

import threading

import bpy
import pytest

from liminal64.addon import handlers
from support.build import add, add_camera
from support.install import MODULE
from support.walls import assert_walls_fit

pytestmark = pytest.mark.quick


def counts():
    """How many of the dispatcher's handlers each event has."""
    return [
        sum(each.__module__ == handlers.__name__ for each in getattr(bpy.app.handlers, event))
        for event in handlers.STEPS.keys() - {handlers.POLL}
    ]


def test_each_event_has_one_handler_and_none_once_disabled(scene):
    bpy.ops.preferences.addon_disable(module=MODULE)
    try:
        assert set(counts()) == {0} and not bpy.app.timers.is_registered(handlers._poll)
    finally:
        bpy.ops.preferences.addon_enable(module=MODULE)
    assert set(counts()) == {1} and bpy.app.timers.is_registered(handlers._poll)


def test_every_event_runs_constraints_then_portals_then_walls():
    order = ["constraints", "portals", "walls"]
    for steps in handlers.STEPS.values():
        ranks = [order.index(w) for step in steps for w in step.__module__.split(".") if w in order]
        assert ranks == sorted(ranks)


def test_a_step_that_fails_is_reported_and_stops_no_other(scene, monkeypatch, capfd):
    camera = add_camera(clip_end=20)
    bpy.ops.liminal64.walls_add()
    event = "depsgraph_update_post"
    monkeypatch.setitem(handlers.STEPS, event, [lambda *_: 1 / 0, *handlers.STEPS[event]])
    camera.location.x = 3
    assert_walls_fit(camera)
    assert "ZeroDivisionError" in capfd.readouterr().err


def test_no_step_runs_for_a_render_or_another_thread(scene, monkeypatch):
    add_camera()
    modes = []
    steps = [lambda _, depsgraph: modes.append(depsgraph.mode)]
    monkeypatch.setitem(handlers.STEPS, "frame_change_post", steps)
    scene.render.engine, scene.cycles.samples, scene.cycles.use_denoising = "CYCLES", 1, False
    scene.render.resolution_percentage = 5
    add("Keyed").keyframe_insert("location")
    bpy.ops.render.render()
    assert "RENDER" not in modes

    modes.clear()
    arguments = ("frame_change_post", scene, bpy.context.evaluated_depsgraph_get())
    thread = threading.Thread(target=handlers._dispatch, args=arguments)
    thread.start()
    thread.join()
    assert modes == []
    scene.frame_set(2)
    assert modes == ["VIEWPORT"]
