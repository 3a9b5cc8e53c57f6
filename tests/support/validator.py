"""libdragon's validator knows which commands a real RDP gets wrong, although ares draws them."""

from liminal64.exporters.launch import scratch, script, simulate

from .game import TOOLS, prepare, require

_STARTS_THE_VALIDATOR = """
#include <libdragon.h>

__attribute__((constructor)) static void validate(void)
{
    rdpq_init();
    rdpq_debug_start();
}
"""


def rdp_errors(steps=(0,), pad="", code=None):
    """Draw the current scene after each of `steps`, and return what the validator objects to."""
    require("ares")
    contents = prepare().checked()
    actions = script.schedule(script.parse(pad), dict.fromkeys(steps, script.Report.FRAME))
    files = {"src/validate.c": _STARTS_THE_VALIDATOR.encode()}
    if code:
        files["src/main.c"] = code.encode()
    files[simulate.SCRIPT_FILE] = script.pack(actions)
    with (
        scratch.built(contents, "ares", TOOLS, files=files) as folder,
        simulate.start_ares(folder / contents.rom, TOOLS) as ares,
    ):
        run = simulate.listen(ares, contents.rosters)
    assert len(run.frames) == len(steps) and any(frame.triangles for frame in run.frames)
    faults = ("[RDPQ_VALIDATION] ERROR", "[RDPQ_VALIDATION] CRASH")
    return sorted({line for line in run.log if line.startswith(faults)})
