"""Estimates how long the console takes over a frame, with no SDK, and finds the worst places."""
