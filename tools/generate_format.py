"""Writes the C and the reference page of scene.l64 from its declaration in exporters/format.

Run it after any change there. A test fails while its three files are out of date.
"""

import re
import sys
import textwrap
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
sys.path.insert(0, str(ROOT / "exporters"))

from format import SECTIONS, constants  # noqa: E402
from format.schema import (  # noqa: E402
    FLOAT,
    NONE,
    Choice,
    Constant,
    Field,
    Leaf,
    Number,
    Section,
    Struct,
    Values,
    leaves,
)

NOTICE = "Written by tools/generate_format.py from exporters/format. Make any change there."
CONSTANTS = {name: each for name, each in vars(constants).items() if isinstance(each, Constant)}

Declaration = Struct | type[Values]


def _declarations(kind: Number | Struct) -> Iterator[Declaration]:
    if isinstance(kind, Struct):
        for field in kind.fields:
            yield from _declarations(field.type)
        yield kind
    elif kind.values:
        yield kind.values


def _name(declaration: Declaration) -> str:
    if isinstance(declaration, Struct):
        return declaration.c
    return "lm" + re.sub("([A-Z])", r"_\1", declaration.__name__).lower()


def _plural(noun: str) -> str:
    return f"{noun.removesuffix('is')}es" if noun.endswith("s") else f"{noun}s"


def by_section() -> Iterator[tuple[Section, list[Declaration]]]:
    """Yield each section with the types that it is the first to use, each after its parts."""
    seen: set[str] = set()
    for section in SECTIONS:
        new = {_name(each): each for each in _declarations(section.record)}
        yield section, [each for name, each in new.items() if name not in seen]
        seen |= new.keys()


# ---- The header ----


def _comment(text: str) -> list[str]:
    *lines, last = textwrap.wrap(text, 97, initial_indent="/* ", subsequent_indent=" * ")
    return [*lines, f"{last} */"]


def _remark(line: str, *parts: str) -> str:
    text = "; ".join(filter(None, parts))
    return f"{line} /* {text} */" if text else line


def _c_values(values: type[Values]) -> Iterator[str]:
    if values.public:
        for each in values:
            yield f'static_assert({values.prefix}{each.name} == {each.value}, "stored value");'
    else:
        yield f"enum {_name(values)} {{"
        for each in values:
            yield _remark(f"    {values.prefix}{each.name} = {each.value},", each.doc)
        yield "};"
    if issubclass(values, Choice) and not values.public:
        yield f"#define {_plural(_name(values)).upper()} {len(values)}"


def _c_field(field: Field) -> str:
    kind = field.type
    line = f"    {kind.c} {field.name}{f'[{field.length}]' * (field.length > 1)};"
    if isinstance(kind, Number) and kind.values:
        return _remark(line, _name(kind.values), field.doc)
    return _remark(line, kind.label if kind.into else "", field.doc)


def _c_struct(struct: Struct, as_bytes: bool) -> Iterator[str]:
    if struct.public:
        for field in struct.fields:
            offset = struct.offset_of(field)
            yield f'static_assert(offsetof({struct.c}, {field.name}) == {offset}, "stored layout");'
    else:
        yield from _comment(struct.doc + " It stays big-endian on every machine." * as_bytes)
        yield "typedef struct {"
        if as_bytes:
            yield f"    _Alignas(8) uint8_t bytes[{struct.dtype.itemsize}];"
        else:
            yield from map(_c_field, struct.fields)
        yield f"}} {struct.c};"
    yield f'static_assert(sizeof({struct.c}) == {struct.dtype.itemsize}, "stored layout");'


def header() -> Iterator[str]:
    yield from _comment(f"The records of scene.l64, which docs/format.md specifies. {NOTICE}")
    yield from ("/* clang-format off */", "#ifndef LM_RECORDS_H", "#define LM_RECORDS_H", "")
    yield from ("#include <assert.h>", "#include <stddef.h>", "", '#include "../../liminal.h"', "")
    for name, constant in CONSTANTS.items():
        yield _remark(f"#define LM_{name} {constant}", constant.doc)
    for section, declarations in by_section():
        for each in declarations:
            yield ""
            if isinstance(each, Struct):
                yield from _c_struct(each, section.stays_big_endian)
            else:
                yield from _c_values(each)
    yield from ("", "enum lm_section {")
    yield from (f"    LM_SECTION_{each.tag}, /* {each.record.c} */" for each in SECTIONS)
    yield from ("    LM_SECTION_COUNT", "};", "", "#endif")


# ---- The loader's table ----


def _rule(leaf: Leaf) -> str | None:
    """Return what the loader requires of a number, and the bound that goes with it."""
    kind = leaf.type
    if leaf.spans:
        return f"LM_FIELD_RANGE, LM_SECTION_{leaf.spans}"
    if kind.into:
        return f"LM_FIELD_{'OPTIONAL_' * kind.optional}INDEX, LM_SECTION_{kind.into}"
    if kind.values and issubclass(kind.values, Choice):
        return f"LM_FIELD_CHOICE, {len(kind.values)}"
    return "LM_FIELD_FLOAT, 0" if kind == FLOAT else None


def _checks(section: Section) -> Iterator[str]:
    for rule, group in groupby(leaves(section.record), _rule):
        first, *others = group
        if rule:
            yield _remark(f"    {{{first.offset}, {1 + len(others)}, {rule}}},", first.path)


def layouts() -> Iterator[str]:
    yield from _comment(f"What the loader expects of each section. {NOTICE}")
    yield from ("/* clang-format off */", '#include "layouts.h"')
    rows = []
    for each in SECTIONS:
        name = "NULL"
        if checks := list(_checks(each)):
            name = f"{each.tag}_FIELDS"
            yield from ("", f"static const lm_field_layout {name}[] = {{", *checks, "};")
        most = "UINT32_MAX" if each.most == NONE else each.most
        sizes = f"{each.dtype.itemsize}, {each.word}, {each.least}, {most}"
        rows.append(f'    {{"{each.tag}", "{each.subject}", {sizes}, {name}, {len(checks)}}},')
    yield from ("", "const lm_section_layout lm_layouts[LM_SECTION_COUNT] = {", *rows, "};")


# ---- The reference page ----


def _table(*rows: tuple[object, ...]) -> Iterator[str]:
    heading, *body = ("| " + " | ".join(map(str, row)) + " |" for row in rows)
    yield from ("", heading, "|---" * len(rows[0]) + "|", *body)


def _paragraph(text: str) -> list[str]:
    return ["", *textwrap.wrap(text.replace("*", r"\*"), 105)] if text else []


def _label(kind: Number | Struct) -> str:
    return _name(kind.values) if isinstance(kind, Number) and kind.values else kind.label


def _page_struct(struct: Struct) -> Iterator[str]:
    rows = (
        (
            struct.offset_of(field),
            f"`{field.name}`",
            _label(field.type) + f" ({field.length})" * (field.length > 1),
            field.doc,
        )
        for field in struct.fields
    )
    yield from _table(("offset", "field", "type", ""), *rows)


def _page_section(section: Section) -> Iterator[str]:
    record, size = section.record, section.dtype.itemsize
    facts = [f"{size} bytes each" if isinstance(record, Struct) else f"One {record.label} each"]
    if section.most != NONE:
        facts.append(f"{'exactly' if section.least else 'up to'} {section.most:,}")
    if section.stays_big_endian:
        facts.append("with a width of 1, so that they stay big-endian on every machine")
    doc = record.doc if isinstance(record, Struct) else section.doc
    yield from ("", f"## {section.tag}", *_paragraph(f"{doc} {', '.join(facts)}."))
    if isinstance(record, Struct):
        yield from _page_struct(record)


def page() -> Iterator[str]:
    yield from ("# The records of scene.l64", "", f"<!-- {NOTICE} -->", "")
    yield "[The scene file](format.md) has the container, and the rules between records."
    rows = ((f"`{name}`", f"{each:,}", each.doc) for name, each in CONSTANTS.items())
    yield from _table(("constant", "value", ""), *rows)
    for section, declarations in by_section():
        yield from _page_section(section)
        for each in declarations:
            if not isinstance(each, Struct):
                heading = "value" if issubclass(each, Choice) else "bit's value"
                members = ((f"`{member.name}`", member.value, member.doc) for member in each)
                yield from _table((_name(each), heading, ""), *members)
            elif each is not section.record:
                yield from ("", f"### {each.c}", *_paragraph(each.doc), *_page_struct(each))


FILES = {
    "runtime/core/scene/records.h": header,
    "runtime/core/scene/layouts.c": layouts,
    "docs/format-records.md": page,
}

if __name__ == "__main__":
    folder = Path(sys.argv[1]) if sys.argv[1:] else ROOT
    for path, lines in FILES.items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_text("".join(f"{line}\n" for line in lines()), "utf-8", newline="\n")
