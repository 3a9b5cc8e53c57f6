"""Rules: when an event happens, if conditions hold, do actions."""

MODULES = ("settings", "overlay")
