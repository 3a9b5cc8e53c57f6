"""What a scene means: its settings, and the handlers and drawing that bring them to life."""

MODULES = (
    "constraints",
    "walls",
    "portals",
    "materials",
    "physics",
    "sound",
    "rules",
    "text",
    "properties",
    "handlers",
)
