"""What the console needs told about faces: their sides, what they lie on, and their order."""
