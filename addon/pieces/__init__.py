"""Working pieces of a game, each made of ordinary objects, clips and rules."""
