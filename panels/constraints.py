"""Panels for constraints."""
