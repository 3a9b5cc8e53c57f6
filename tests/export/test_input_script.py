"""The pad's script reads the same however it was typed and saved."""

import pytest

from liminal64.addon.problems import LiminalError
from liminal64.exporters.launch import script
from liminal64.exporters.launch.script import Action
from support.game import play

TEXT = "30 forward\n2 a c-left # jump\n10 stick -0.5 .25 z\n5 wait\n"
MEANING = [Action(30, 0, (0, 1)), Action(2, 1 | 256), Action(10, 4, (-0.5, 0.25)), Action(5)]
SPELLINGS = {
    "plain": TEXT.encode(),
    "CRLF": TEXT.replace("\n", "\r\n").encode(),
    "CR": TEXT.replace("\n", "\r").encode(),
    "BOM": TEXT.encode("utf-8-sig"),
    "UTF-16": TEXT.replace("\n", "\r\n").encode("utf-16"),
    "UTF-16, big-endian": f"\N{BYTE ORDER MARK}{TEXT}".encode("utf-16-be"),
    "UTF-16 with no mark": TEXT.encode("utf-16-le"),
    "no last line end": TEXT.strip().encode(),
    "blank lines": ("\n \n" + TEXT.replace("\n", "\n\n\t\n")).encode(),
    "spaces": TEXT.replace(" ", " \t ").replace("\n", "  \n  ").encode(),
    "no-break spaces": TEXT.replace(" ", "\N{NO-BREAK SPACE}").encode(),
    "capitals": TEXT.upper().encode(),
    "title case": TEXT.title().encode(),
    "underscores": TEXT.replace("c-left", "C_Left").encode(),
    "typeset minus": TEXT.replace("-0.5", "\N{MINUS SIGN}0.5").encode(),
    "Latin-1 comment": TEXT.replace("jump", "hüpf").encode("latin-1"),
}


@pytest.mark.parametrize("spelling", SPELLINGS)
def test_spellings(spelling):
    assert script.parse(script.decode(SPELLINGS[spelling])) == MEANING


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("forward 30", '"forward"'),
        ("-3 a", '"-3"'),
        ("1.5 a", '"1.5"'),
        ("99999999999 a", "10,000,000"),
        ("3 jmup", '"jmup"'),
        ("3 stick 1", "two numbers"),
        ("3 stick 0,5 1", "two numbers"),
        ("3 stick 2 0", "-1 to 1"),
        ("3 stick nan 0", "two numbers"),
    ],
)
def test_a_mistake_gives_its_line(line, cause, end):
    with pytest.raises(LiminalError, match=r"^Line 4 ") as error:
        script.parse(end.join(["1 a", "", "# note \f", line, "1 b"]))
    assert cause in str(error.value)


def test_the_game_gets_each_button_and_the_stick_on_the_right_step(scene):
    names = ["A", "B", "Z", "START", "L", "R"]
    names += [f"{pad}_{way}" for pad in "CD" for way in ("UP", "DOWN", "LEFT", "RIGHT")]
    tests = "".join(f'if (p.held == LM_BUTTON_{name}) lm_game_log("{name}");' for name in names)
    code = f"""
    #include "liminal.h"
    static void update(void) {{
        lm_pad p = lm_pad_get();
        {tests}
        if (!p.held) lm_game_log("%g %g", p.stick_x, p.stick_y);
    }}
    int main(void) {{ return lm_game_run(&(lm_game){{.update = update}}); }}
    """
    text = "".join(f"1 {name}\n" for name in names) + "0 a\n2 left back\n1 stick .5 -0.25"
    log = play(len(names) + 4, script=text, code=code, states=[15]).log
    assert log == [*names, "-1 -1", "-1 -1", "0.5 -0.25", "0 0"]
