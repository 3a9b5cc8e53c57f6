"""Panels for materials."""
