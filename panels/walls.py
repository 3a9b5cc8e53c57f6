"""Panels for walls."""
