"""Portal pairs: their settings, geometry and surface, and in packages their preview and walk."""

MODULES = ("settings", "preview")
