"""The terms in which the format is declared, and the numpy arrays that follow from them."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from enum import Enum
from functools import cached_property
from typing import Any, ClassVar, NamedTuple, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

NONE = 0xFFFFFFFF
"""In place of an index: nothing."""

SMALLEST_FLOAT, LARGEST_FLOAT = 2.0**-40, 2.0**24
"""The runtime refuses floats outside this range, other than zero."""

Row = Mapping[str, Any]
"""One record's values, by the names of its fields."""


def storable(values: ArrayLike) -> NDArray[np.float32]:
    """Return the nearest floats that the runtime accepts."""
    floats = np.nan_to_num(np.asarray(values, float)).clip(1 - LARGEST_FLOAT, LARGEST_FLOAT - 1)
    return np.where(np.abs(floats) < SMALLEST_FLOAT, 0, floats).astype(np.float32)


class Constant(int):
    doc: str

    def __new__(cls, value: int, doc: str = "") -> Self:
        constant = super().__new__(cls, value)
        constant.doc = doc
        return constant


class Values(int, Enum):
    """Named numbers. A member is its number, or its number and what it means."""

    doc: str
    prefix: ClassVar[str]
    """What precedes a member's name in C."""
    public: ClassVar[bool]
    """liminal.h declares them, and the generated header only checks that it agrees."""

    def __init_subclass__(cls, prefix: str = "LM_", public: bool = False) -> None:
        cls.prefix, cls.public = prefix, public

    def __new__(cls, value: int, doc: str = "") -> Self:
        member = int.__new__(cls, value)
        member._value_, member.doc = value, doc
        return member


class Choice(Values):
    """Alternatives, numbered from zero. The loader refuses any other number."""


class Flags(Values):
    """Bits, which add up."""


@dataclass(frozen=True)
class Number:
    c: str
    dtype: np.dtype
    label: str
    into: str = ""
    """For an index, the tag of the section whose records it counts."""
    optional: bool = False
    """The index may be NONE."""
    values: type[Values] | None = None


U8 = Number("uint8_t", np.dtype("u1"), "u8")
U16 = Number("uint16_t", np.dtype(">u2"), "u16")
S16 = Number("int16_t", np.dtype(">i2"), "s16")
U32 = Number("uint32_t", np.dtype(">u4"), "u32")
S32 = Number("int32_t", np.dtype(">i4"), "s32")
FLOAT = Number("float", np.dtype(">f4"), "float")
COLOR = replace(U32, label="colour")
STRING = replace(U32, label="string", into="TEXT")


def index(tag: str) -> Number:
    return replace(U32, label=f"index in {tag}", into=tag)


def optional_index(tag: str) -> Number:
    return replace(U32, label=f"index in {tag}, or none", into=tag, optional=True)


def named(values: type[Values]) -> Number:
    return replace(U32, label=values.__name__, values=values)


class Field(NamedTuple):
    name: str
    type: Number | Struct
    doc: str = ""
    length: int = 1
    """More than one makes it an array."""


class Leaf(NamedTuple):
    """One number of a record, however deep it lies."""

    path: str
    """As C names it, such as `tiles[1].offset[0]`."""
    offset: int
    type: Number
    spans: str
    """If it is the `first` of a range, the tag of the range's section."""


@dataclass(frozen=True)
class Struct:
    c: str
    doc: str
    fields: tuple[Field, ...]
    public: bool = False
    """liminal.h declares it, and the generated header only checks that it agrees."""
    into: str = ""
    """For a range, the tag of the section whose records it counts."""

    @property
    def label(self) -> str:
        return f"range in {self.into}" if self.into else self.c

    @cached_property
    def dtype(self) -> np.dtype:
        return np.dtype([(field.name, _field_dtype(field)) for field in self.fields])

    def offset_of(self, field: Field) -> int:
        assert self.dtype.fields
        return self.dtype.fields[field.name][1]


def leaves(kind: Number | Struct, path: str = "", offset: int = 0) -> Iterator[Leaf]:
    if isinstance(kind, Number):
        yield Leaf(path.lstrip("."), offset, kind, "")
        return
    for field in kind.fields:
        for item in range(field.length):
            name = f"{path}.{field.name}" + f"[{item}]" * (field.length > 1)
            start = offset + kind.offset_of(field) + item * field.type.dtype.itemsize
            for leaf in leaves(field.type, name, start):
                yield leaf._replace(spans=kind.into) if kind.into and start == offset else leaf


def _field_dtype(field: Field) -> np.dtype:
    """A struct of one kind of number, such as a vector or a range, is a plain array to numpy."""
    first, *others = (leaf.type.dtype for leaf in leaves(field.type))
    is_plain = others and all(other == first for other in others)
    item = np.dtype((first, 1 + len(others))) if is_plain else field.type.dtype
    return np.dtype((item, field.length)) if field.length > 1 else item


def _floats(*names: str) -> tuple[Field, ...]:
    return tuple(Field(name, FLOAT) for name in names)


VEC3 = Struct("lm_vec3", "", _floats("x", "y", "z"), public=True)
QUAT = Struct("lm_quat", "", _floats("w", "x", "y", "z"), public=True)
TRANSFORM = Struct(
    "lm_transform",
    "",
    (Field("position", VEC3), Field("rotation", QUAT), Field("scale", VEC3)),
    public=True,
)
_RANGE = Struct("lm_range", "A run of records.", (Field("first", U32), Field("count", U32)))


def range_in(tag: str) -> Struct:
    return replace(_RANGE, into=tag)


@dataclass(frozen=True)
class Section:
    tag: str
    subject: str
    """What the loader says is damaged, as in "a mesh"."""
    record: Number | Struct
    doc: str = ""
    """For a section of plain numbers. A struct describes itself."""
    least: int = 0
    most: int = NONE
    """How many records it may have."""
    stays_big_endian: bool = False
    """The console's other processors read it, so C sees only its bytes."""

    @property
    def dtype(self) -> np.dtype:
        return self.record.dtype

    @property
    def word(self) -> int:
        """The width by which a little-endian machine swaps its bytes."""
        if self.stays_big_endian:
            return 1
        (width,) = {leaf.type.dtype.itemsize for leaf in leaves(self.record)}
        return width

    def table(self, rows: Iterable[Row]) -> NDArray[Any]:
        """Return rows as records, with floats made storable. A row has every field and no other."""
        rows = list(rows)
        table = np.zeros(len(rows), self.dtype)
        names = set(self.dtype.names or ())
        assert all(row.keys() == names for row in rows), f"a row of {self.tag} has other fields"
        for name in names if rows else ():
            column = [row[name] for row in rows]
            table[name] = storable(column) if table[name].dtype.kind == "f" else column
        return table

    def array(self, numbers: ArrayLike) -> NDArray[Any]:
        """Return numbers, in the order of the file, as records that have only that one kind."""
        (kind,) = {leaf.type.dtype for leaf in leaves(self.record)}
        flat = np.ravel(storable(numbers) if kind.kind == "f" else numbers)
        return flat.astype(kind).view(self.dtype)

    def join(self, parts: Iterable[NDArray[Any]]) -> NDArray[Any]:
        """Return arrays of its records as one."""
        return np.frombuffer(b"".join(part.tobytes() for part in parts), self.dtype)
