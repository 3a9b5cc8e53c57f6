"""Meshes, as batches of triangle strips that fit the vertex cache."""
