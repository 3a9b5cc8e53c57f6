"""Operators for constraints."""
