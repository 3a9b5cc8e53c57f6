"""From a Blender scene to a running game: read, compile, write, launch."""
