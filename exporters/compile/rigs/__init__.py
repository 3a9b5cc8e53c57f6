"""Skeletons, their motions and their skins."""
