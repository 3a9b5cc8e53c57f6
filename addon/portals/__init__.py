"""Portal pairs: their settings, geometry and live preview."""

MODULES = ("settings",)
