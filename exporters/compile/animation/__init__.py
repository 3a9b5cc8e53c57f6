"""Sampled motion, thinned to keys."""
