"""Colliders, bodies, the player and the walls."""
