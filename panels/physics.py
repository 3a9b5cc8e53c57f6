"""Panels for physics."""
