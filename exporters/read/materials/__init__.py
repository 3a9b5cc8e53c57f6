"""Reads Blender's materials, ordinary and Fast64, as settings for the console's combiner."""
