"""Cuts a level into cells along its walls, so that the game can skip what they hide."""
