"""Operators for materials."""
