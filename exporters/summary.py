"""An export's budget and problems, for people and for programs."""

from dataclasses import asdict, fields
from typing import Any

from . import limits
from .compile.budget import Budget
from .pipeline import Export


def _size(count: int) -> str:
    return f"{count / 2**20:.2f} MB" if count >= 2**20 else f"{count / 1024:,.1f} KB"


def figures(budget: Budget) -> list[tuple[str, str]]:
    rows = [
        ("Triangles", f"{budget.triangles:,}"),
        ("Textures", _size(budget.texture_bytes)),
        *[("Sounds", _size(budget.sound_bytes))] * bool(budget.sound_bytes),
        ("RAM", f"{_size(budget.ram_bytes)} of {limits.RAM // 2**20}"),
        ("ROM", _size(budget.rom_bytes)),
    ]
    if budget.worst_portal:
        name, triangles = budget.worst_portal
        rows += [("Worst portal", name), ("Seen through it", f"{triangles:,} triangles")]
    return rows


def memory_of_levels(export: Export) -> list[tuple[str, str]]:
    return [(name, _size(budget.ram_bytes)) for name, budget in export.budgets.items()]


def largest(budget: Budget) -> list[tuple[str, str]]:
    return [(name, _size(size)) for name, size in budget.largest]


def as_json(export: Export) -> dict[str, Any]:
    """A figure is null if an error stopped the work before it was known."""
    result: dict[str, Any] = dict.fromkeys(field.name for field in fields(Budget))
    if budget := export.budget:
        result = asdict(budget)
        result["largest"] = [{"name": name, "bytes": size} for name, size in budget.largest]
        if budget.worst_portal:
            result["worst_portal"] = dict(
                zip(("name", "triangles"), budget.worst_portal, strict=True)
            )
    if export.budgets:
        result["levels"] = {name: {"ram_bytes": b.ram_bytes} for name, b in export.budgets.items()}
    return result | {
        f"{kind.lower()}s": export.messages(kind) for kind in ("ERROR", "WARNING", "NOTE")
    }
