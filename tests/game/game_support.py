"""Runs snippets of game code whose CHECKs must all be reached and pass."""

import re
from pathlib import Path

from support.game import play

PRELUDE = Path(__file__).with_name("game_checks.h").read_text()


def check(start, *updates, **options):
    """Run `start`, and then each of `updates` before a step of its own. Return the transcript."""
    cases = "".join(f"if (step == {step}) {{ {code} }}\n" for step, code in enumerate(updates))
    code = f"""{PRELUDE}
        lm_object a, b, c; /* for the snippets to keep handles in */
        static void start(void) {{ {start} }}
        static void update(void) {{ {cases} }}
    """
    run = play(len(updates), code=code, frames=range(len(updates) + 1), **options)
    checks = [line for line in run.log if not line.startswith("Over budget")]  # as some mean to go
    assert all(line.startswith("passed: ") for line in checks), checks
    assert len(checks) >= len(re.findall(r"\bCHECK\(", start + cases))
    return run
