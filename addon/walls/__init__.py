"""Walls that follow the active camera's view volume."""

MODULES = ("settings",)
