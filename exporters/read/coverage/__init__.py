"""What becomes of each of Blender's settings: it is carried out, reported, or has no effect.

A test holds the table to Blender's own list of properties, in every supported version.
"""
