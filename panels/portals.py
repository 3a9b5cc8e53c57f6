"""Panels for portals."""
