"""What the examples are built from: patterns, paints, shapes, baked light and furnishings."""
