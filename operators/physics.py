"""Operators for physics."""
