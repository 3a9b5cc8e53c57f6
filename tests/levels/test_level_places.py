"""What Measure, Compare and the choice of a face's sides know of levels and of camera cuts."""

import bpy
import numpy as np

from liminal64.exporters import comparison, pipeline
from liminal64.exporters.compile.faces.arrange import arrange
from liminal64.exporters.format.objects import SETTINGS
from liminal64.exporters.write.scene_file import sections_in
from liminal64.operators.measure import survey_of
from support.build import add, add_box, add_camera
from support.levels import add_level, go, on, open_level


def add_cellar():
    """Return two levels, and a place inside a closed room of the second, far from its player."""
    hall, cellar = add_level("Hall", first=True), add_level("Cellar")
    add_box("Vault", (6, 6, 4), location=(100, 0, 2))
    return hall, cellar, add("Stairs", location=(100, 0, 0.5))


def test_a_closed_room_is_drawn_from_within_if_another_level_leads_into_it(scene):
    hall, cellar, stairs = add_cellar()

    def faces_inward():
        model = pipeline.prepare(cellar, bpy.context.view_layer).model
        mesh = arrange(model)[next(obj.mesh for obj in model.objects if obj.name == "Vault")]
        return any((s.normals * mesh.positions[s.vertices]).sum() < 0 for s in mesh.surfaces)

    assert not faces_inward()
    on("A", go(cellar, stairs), scene=hall)
    assert faces_inward()


def test_run_exports_a_level_again_once_another_leads_into_it(scene):
    hall, cellar, stairs = add_cellar()
    open_level(hall)

    def size_of_cellar(reuse):
        export = pipeline.prepare(hall, bpy.context.view_layer, reuse=reuse)
        return export.budgets["Cellar"].ram_bytes

    before = size_of_cellar(reuse=True)
    on("A", go(cellar, stairs), scene=hall)
    assert before < size_of_cellar(reuse=True) == size_of_cellar(reuse=False)


def test_measure_lists_places_only_in_the_level_that_was_measured(scene):
    hall, cellar, _ = add_cellar()
    assert bpy.ops.liminal64.measure() == {"FINISHED"}
    open_level(hall)
    assert survey_of(bpy.context) is None
    open_level(cellar)
    assert survey_of(bpy.context).worst


def test_compare_looks_through_the_camera_of_the_current_shot(scene):
    add_box("Crate")
    for name, frame in (("A", 1), ("B", 20), ("C", 40)):
        camera = scene.timeline_markers.new(name, frame=frame).camera = add_camera((frame, -8, 1))
        camera.name = name
    for frame, number in ((19, 0), (20, 1), (45, 2)):
        scene.frame_set(frame)
        data = comparison.still(scene, bpy.context.view_layer).scene
        settings = np.frombuffer(data, SETTINGS.dtype, 1, sections_in(data)["SCEN"][0])
        assert settings["camera"][0] == number
