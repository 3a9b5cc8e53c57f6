"""Walks a shader node tree against its links, through reroutes, muted nodes and groups."""

from dataclasses import dataclass

from bpy.types import Node, NodeSocket, NodeTree


def node_trees(tree: NodeTree | None) -> list[NodeTree]:
    """Return a tree and the groups within it, however deep."""
    found = [tree] if tree else []
    for each in found:  # which grows meanwhile
        inner = (getattr(node, "node_tree", None) for node in each.nodes)
        found += (group for group in dict.fromkeys(inner) if group and group not in found)
    return found


@dataclass(frozen=True)
class Socket:
    """A socket, and the group nodes through which the walk came to it."""

    socket: NodeSocket
    groups: tuple[Node, ...] = ()

    @property
    def node(self) -> Node:
        return self.socket.node

    @property
    def kind(self) -> str:
        """The type of the node that this is an output of, and empty for an input."""
        return self.node.type if self.socket.is_output else ""

    def input(self, key: str | int) -> "Socket":
        """Return an input of the same node, among those that its mode shows."""
        inputs = [each for each in self.node.inputs if each.enabled]
        found = inputs[key] if isinstance(key, int) else next(s for s in inputs if s.name == key)
        return Socket(found, self.groups)

    def source(self) -> "Socket":
        """Return the output that feeds this input, or else the input whose own value counts."""
        link = next((k for k in self.socket.links if k.is_valid and not k.is_muted), None)
        if link is None:
            return self
        output, node = link.from_socket, link.from_node
        if node.mute or node.type == "REROUTE":
            through = (k.from_socket for k in node.internal_links if k.to_socket == output)
            inner = node.inputs[0] if node.type == "REROUTE" else next(through, None)
            found = Socket(inner, self.groups).source() if inner else self
            return found if found.socket.is_output or found.socket != inner else self
        if node.type == "GROUP" and node.node_tree:
            for end in node.node_tree.nodes:
                if end.type == "GROUP_OUTPUT" and end.is_active_output:
                    return self._twin(end, output, (*self.groups, node))
        if node.type == "GROUP_INPUT" and self.groups:
            return self._twin(self.groups[-1], output, self.groups[:-1])
        return Socket(output, self.groups)

    def _twin(self, node: Node, output: NodeSocket, groups: tuple[Node, ...]) -> "Socket":
        twins = (s for s in node.inputs if s.identifier == output.identifier)
        twin = next(twins, None)
        return Socket(twin, groups).source() if twin else self

    def linked_inputs(self) -> list["Socket"]:
        inputs = (Socket(each, self.groups) for each in self.node.inputs if each.enabled)
        return [each for each in inputs if each.source().socket.is_output]
