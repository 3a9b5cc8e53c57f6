"""C that was written against a released liminal.h still compiles, links and means the same.

Each declaration of the released header becomes an assertion, which the compiler judges.
"""

import re
import subprocess

import pytest
from released_surface import RELEASES

from support.game import TOOLS, play, require

PRELUDE = """
#include <stddef.h>
#include "liminal.h"
#define HOLDS(...) _Static_assert(__VA_ARGS__, #__VA_ARGS__);
#define SAME_TYPE(a, ...) \\
    HOLDS(__builtin_types_compatible_p(__typeof__(a), __typeof__(__VA_ARGS__)))
"""


def _struct(body, name):
    yield f"typedef struct {{{body}}} released_{name};"
    for pointer, plain in re.findall(r"\(\*(\w+)\)\(.*?\);|(\w+)[,;]", body):
        field = pointer or plain
        yield f"HOLDS(offsetof({name}, {field}) == offsetof(released_{name}, {field}))"
        yield f"SAME_TYPE((({name} *)0)->{field}, ((released_{name} *)0)->{field})"


def _enum(tag, body, name):
    yield f"HOLDS(sizeof({name or f'enum {tag}'}) == sizeof(int))"
    yield f"enum {{{body.replace('LM_', 'RELEASED_LM_')}}};"
    yield from (
        f"HOLDS((int){each} == (int)RELEASED_{each})" for each in re.findall(r"LM_\w+", body)
    )


def program(header):
    """Return a game that holds liminal.h to `header`, and logs how many functions it linked."""
    text = re.sub(r"/\*.*?\*/|__attribute__.*?$", "", header, flags=re.S | re.M)
    lines, functions = [PRELUDE], []
    for name, value in re.findall(r"^#define (LM_\w+) (.+)", text, re.M):
        lines += [f"SAME_TYPE({name}, {value})", f"HOLDS({name} == {value})"]
    text = " ".join(re.sub(r'^(#.*|extern "C" \{|\})$', "", text, flags=re.M).split())
    for declaration in re.findall(r"\w[^;{]*(?:\{.*?\}[^;]*)?", text):
        if found := re.fullmatch(r"typedef struct \{(.*)\} (\w+)", declaration):
            lines += _struct(*found.groups())
        elif found := re.fullmatch(r"(?:typedef )?enum (\w*) ?\{(.*)\} ?(\w*)", declaration):
            lines += _enum(*found.groups())
        elif found := re.fullmatch(r"typedef (\w+) (\w+)", declaration):
            lines.append(f"SAME_TYPE({found[2]}, {found[1]})")
        else:
            result, name, parameters = re.fullmatch(r"(.*?)(lm_\w+)(\(.*)", declaration).groups()
            lines.append(f"SAME_TYPE({name}, {result}{parameters})")
            functions.append(f"(void (*)(void)){name}")
    return f"""{chr(10).join(lines)}
        void (*volatile functions[])(void) = {{{", ".join(functions)}}};
        static void start(void) {{ lm_game_log("%zu", sizeof functions / sizeof *functions); }}
        int main(void) {{ return lm_game_run(&(lm_game){{.start = start}}); }}
    """


@pytest.mark.parametrize("release", RELEASES, ids=lambda path: path.name)
def test_every_released_declaration_holds(scene, release):
    header = (release / "liminal.h").read_text()
    functions = set(re.findall(r"\b(lm_\w+)\(", header))
    assert play(code=program(header)).log == [str(len(functions))]


@pytest.mark.parametrize(
    ("old", "new", "compiles"),
    [
        ("lm_object portal);\n}", "lm_object portal);\n    void (*more)(void);\n}", True),
        ("LM_COPY_CAMERA = 2", "LM_COPY_CAMERA = 2, LM_MORE = 9", True),
        ("lm_clock_set(float seconds)", "lm_clock_set(float time)", True),
        ("lm_clock_set(float seconds)", "lm_clock_set(double seconds)", False),
        ("lm_object lm_player_get(void);", "", False),
        ("float w, x, y, z;", "float x, y, z, w;", False),
        ("int wall; ", "unsigned wall; ", False),
        ("lm_object visitor, bool entered", "lm_object visitor", False),
        ("    LM_WALL_FAR,", "    LM_WALL_FAR, LM_WALL_MORE,", False),
        ("LM_DRAW_UNITS 64.0f", "LM_DRAW_UNITS 32.0f", False),
        ("typedef uint32_t lm_object", "typedef int32_t lm_object", False),
    ],
)
def test_a_break_is_noticed_and_an_addition_is_not(tmp_path, old, new, compiles):
    require("sanitized")
    header = (RELEASES[0] / "liminal.h").read_text()
    assert old in header
    (tmp_path / "liminal.h").write_text(header.replace(old, new))
    (tmp_path / "main.c").write_text(program(header))
    command = [TOOLS.compiler.path, "-fsyntax-only", tmp_path / "main.c"]
    assert (subprocess.run(command, capture_output=True).returncode == 0) == compiles
