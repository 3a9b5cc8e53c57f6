"""An export's budget and problems, for people and for programs."""

from dataclasses import asdict, fields
from typing import Any

from mathutils import Matrix

from . import limits
from .compile.budget import Budget
from .measure.survey import Estimate, Survey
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


def survey_heading(survey: Survey) -> str:
    if not survey.worst:
        return "There is nothing to measure: the level has no mesh, or no floor to stand on."
    return (
        f"Estimated from {survey.count} views. Half take under {survey.median_ms:.1f} ms, "
        "and these are the worst:"
    )


def frame_time(place: Estimate) -> str:
    return f"About {place.frame_ms:.0f} ms, {place.frames_per_second} fps"


def processor_times(place: Estimate) -> str:
    return f"CPU {place.cpu_ms:.1f}, RSP {place.rsp_ms:.1f}, fill {place.fill_ms:.1f}"


def survey_lines(survey: Survey) -> list[str]:
    lines = [survey_heading(survey)]
    for place in survey.worst:
        where = "at ({:.1f}, {:.1f}, {:.1f})".format(*place.eye[:3, 3])
        lines.append(f"  {frame_time(place)} ({processor_times(place)}) {where}: {place.cause}")
    return lines


def _place_json(place: Estimate) -> dict[str, Any]:
    position, rotation, _ = Matrix(place.eye.tolist()).decompose()
    times = {
        name: round(getattr(place, name), 2) for name in ("frame_ms", "cpu_ms", "rsp_ms", "fill_ms")
    }
    counts = {"views": place.views, "triangles": place.triangles}
    return {
        "position": position[:],
        "rotation": rotation[:],
        **times,
        **counts,
        "cause": place.cause,
    }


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
    if survey := export.survey:
        result["measure"] = {
            "views_tried": survey.count,
            "median_ms": round(survey.median_ms, 2),
            "worst": [_place_json(place) for place in survey.worst],
        }
    return result | {
        f"{kind.lower()}s": export.messages(kind) for kind in ("ERROR", "WARNING", "NOTE")
    }
