"""The first-person walk through a scene and its portals, as the game's player makes it."""
