"""Text and pictures, as textures that are drawn flat on the screen."""
