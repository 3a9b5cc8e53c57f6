"""Whatever passes lm_material_check is safe to draw."""

import subprocess
from pathlib import Path

RUNTIME = Path(__file__).parents[2] / "runtime"
SOURCES = ("core/scene/material.c", "core/scene/file.c", "gl/texture.c", "gl/combiner.c")


def test_random_records_are_refused_or_harmless(tmp_path):
    program = tmp_path / "fuzz"
    flags = ["-std=c11", "-O1", "-Wall", "-Wextra", "-Werror", f"-I{RUNTIME}"]
    flags += ["-fsanitize=address,undefined", "-fno-sanitize-recover=all"]
    sources = [Path(__file__).with_name("material_fuzz.c"), *(RUNTIME / name for name in SOURCES)]
    subprocess.run(["cc", *flags, *sources, "-lm", "-o", program], check=True)
    passed, refused = map(int, subprocess.check_output([program]).split())
    assert passed > 500 and refused > 500
