"""Walls that follow the active camera's view volume. Scripts use `api`."""

MODULES = ("settings", "overlay")
