"""Scenes that are built by script. Each module or package with a `build` is one."""
