"""Operators: each checks its context, calls `addon` or `exporters`, and reports."""

MODULES = ("constraints", "walls", "portals", "walk", "materials", "physics")
