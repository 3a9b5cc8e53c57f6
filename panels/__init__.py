"""The N64 sidebar tab and the menu entries. Layout only."""

MODULES = (
    "play",
    "add",
    "game",
    "scene",
    "text",
    "levels",
    "budget",
    "compare",
    "object",
    "constraints",
    "walls",
    "portals",
    "portal_gizmo",
    "material_result",
    "materials",
    "physics",
    "sound",
    "rules_lists",
    "rules_menus",
    "rules",
)
