"""Time and memory to read and compile a scene, at one and at ten times its size."""

import time
import tracemalloc
from collections.abc import Callable

import bpy
from mathutils import Matrix

from support.build import add_box
from support.corpus import corpus_folder, open_corpus
from support.game import prepare

RUNS = 3


def largest_corpus_file(times: int) -> None:
    """Each copy has its own materials, and meshes that differ too much to be stored once."""
    open_corpus(max(corpus_folder().rglob("*.blend"), key=lambda path: path.stat().st_size))
    originals = [obj for obj in bpy.context.view_layer.objects if obj.type == "MESH"]
    meshes = {obj.data for obj in originals}
    materials = {material for mesh in meshes for material in mesh.materials if material}
    for number in range(1, times):
        own = {data: data.copy() for data in meshes | materials}
        for mesh in meshes:
            own[mesh].transform(Matrix.Scale(1 + number / 1000, 4))
            for slot, material in enumerate(mesh.materials):
                own[mesh].materials[slot] = own.get(material)
        for obj in originals:
            copy = obj.copy()
            copy.data = own[obj.data]
            copy.location.x += 100 * number
            obj.users_collection[0].objects.link(copy)


def different_boxes(times: int) -> None:
    for number in range(200 * times):
        add_box(f"Box {number}", (1, 1, 1 + number / 100), location=(number % 50, number // 50, 0))


def moving_boxes(times: int) -> None:
    for number in range(20 * times):
        box = add_box(f"Box {number}")
        for frame in (1, 125, 250):
            box.location = (number, frame % 7, frame % 3)
            box.keyframe_insert("location", frame=frame)


def measure(make: Callable[[int], None], times: int) -> tuple[float, float]:
    """Return the least CPU seconds, and the most megabytes that Python and numpy hold."""
    bpy.ops.wm.read_homefile(use_empty=True, use_factory_startup=True)
    make(times)
    durations = []
    for _ in range(RUNS):
        start = time.process_time()
        prepare()
        durations.append(time.process_time() - start)
    tracemalloc.start()
    budget = prepare().budget
    peak = tracemalloc.get_traced_memory()[1] / 2**20
    tracemalloc.stop()
    assert budget, "the scene was refused before it was compiled"
    print(
        f"{make.__name__} x {times}: {budget.triangles:,} triangles, {min(durations):.2f} s, "
        f"{peak:.1f} MB; {budget.ram_bytes / 2**20:.2f} MB on the console"
    )
    return min(durations), peak


def main() -> None:
    for make in (different_boxes, moving_boxes, largest_corpus_file):
        (seconds, peak), (more_seconds, higher_peak) = measure(make, 1), measure(make, 10)
        print(f"  {more_seconds / seconds:.1f} times the time, {higher_peak / peak:.1f} the memory")
