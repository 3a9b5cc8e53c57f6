"""Operators: each checks its context, calls `addon` or `exporters`, and reports."""

MODULES = (
    "preferences",
    "status",
    "pages",
    "game",
    "code",
    "parts",
    "constraints",
    "walls",
    "portals",
    "portal_tools",
    "starter",
    "walk",
    "materials",
    "compare",
    "physics",
    "sound",
    "rules",
    "pieces",
    "levels",
    "example",
)
