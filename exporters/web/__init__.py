"""The web player: compiling it, writing its page, and running that in a browser."""
