"""From the bytes of a sound file to those that the runtime streams."""
