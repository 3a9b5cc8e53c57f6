"""The views through portals: in every viewport, and as a picture with no window."""

MODULES = ("live",)
