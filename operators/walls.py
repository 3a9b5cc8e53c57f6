"""Operators for walls."""
