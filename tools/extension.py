"""Run Blender's own extension tool, as shipped in the bpy wheel: `validate`, `build` and so on."""

import runpy
import sys
from importlib.util import find_spec
from pathlib import Path

if __name__ == "__main__":
    spec = find_spec("bpy")  # found, not imported: starting Blender would only take time
    if spec is None or spec.origin is None:
        sys.exit("The bpy wheel is not installed. `make dist` installs it.")
    tool = next(Path(spec.origin).parent.glob("*/scripts/addons_core/bl_pkg/cli/blender_ext.py"))
    runpy.run_path(str(tool), run_name="__main__")
