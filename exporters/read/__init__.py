"""Stage one: Blender data to the plain model."""
