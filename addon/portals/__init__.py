"""Portal pairs: their settings, geometry, live preview and walk."""

MODULES = ("settings", "live")
