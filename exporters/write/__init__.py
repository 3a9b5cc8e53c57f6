"""Stage three: the scene file and the project around it."""
