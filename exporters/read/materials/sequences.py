"""Which file of an image sequence a frame shows."""

import re

from bpy.types import Image, ImageUser, Material, ShaderNodeTexImage

from .graph import node_trees


def users_in(material: Material) -> dict[Image, ImageUser]:
    """Return the material's image sequences, each with the settings of its first node."""
    nodes = (node for tree in node_trees(material.node_tree) for node in tree.nodes)
    textures = [node for node in nodes if isinstance(node, ShaderNodeTexImage) and node.image][::-1]
    return {node.image: node.image_user for node in textures if node.image.source == "SEQUENCE"}


def number_at(user: ImageUser, frame: int) -> int:
    """As Blender counts, except that before its start a sequence shows its first file."""
    position, length = frame - user.frame_start, max(user.frame_duration, 1)
    position = position % length if user.use_cyclic else min(max(position, 0), length - 1)
    return 1 + position + user.frame_offset


def numbered(path: str, number: int) -> str:
    """Return the path with another number in place of the last one in its name."""
    last = r"\d+(?=[^\d/\\]*\.[^./\\]*$)"
    return re.sub(last, lambda found: str(number).zfill(len(found[0])), path, count=1)
