"""Stage two: the plain model to the records of scene.l64. Nothing here imports bpy."""
