"""Operators: each checks its context, calls `addon` or `exporters`, and reports."""

MODULES = (
    "preferences",
    "status",
    "game",
    "constraints",
    "walls",
    "portals",
    "starter",
    "walk",
    "materials",
    "physics",
    "rules",
    "pieces",
    "levels",
)
