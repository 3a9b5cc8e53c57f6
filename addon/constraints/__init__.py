"""Constraint components, carried out by Blender's own constraints."""

MODULES = ("settings",)
