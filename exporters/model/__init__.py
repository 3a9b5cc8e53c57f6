"""A scene as plain data: what `read` makes and `compile` takes. Nothing here imports bpy."""
