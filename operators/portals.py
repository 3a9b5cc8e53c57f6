"""Operators for portals."""
