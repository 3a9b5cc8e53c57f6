"""Knows the nodes that give each axis of an image its own wrap mode, as glTF's importer does."""

from .graph import Socket

# Math operations, by the values of their other inputs.
_MODES = {
    ("FRACT",): "REPEAT",
    ("WRAP", 0, 1): "REPEAT",
    ("WRAP", 1, 0): "REPEAT",
    ("PINGPONG", 1): "MIRROR",
}


def wrap_modes(image: Socket) -> tuple[Socket, tuple[str, ...]]:
    """Return the input that has the coordinates before wrapping, and the extension of each axis."""
    vector, extension = image.input("Vector"), image.node.extension
    combined = vector.source()
    if combined.kind == "COMBXYZ":
        (u, across), (v, up) = (_axis(combined.input(i).source(), extension) for i in (0, 1))
        if u.kind == "SEPXYZ" and [u.socket, v.socket] == u.node.outputs[:2]:
            return u.input(0), (across, up)
    return vector, (extension, extension)


def _axis(output: Socket, extension: str) -> tuple[Socket, str]:
    if output.kind == "MATH":
        others = [each for each in output.node.inputs[1:] if each.enabled]
        key = (output.node.operation, *(None if s.is_linked else s.default_value for s in others))
        if key in _MODES:
            return output.input(0).source(), _MODES[key]
    return output, extension
