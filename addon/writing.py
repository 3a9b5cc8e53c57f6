"""Writes that change nothing are left out, since each would outdate the rigid-body cache."""


def assign(target: object, /, **values: object) -> None:
    """Set those of the properties that differ."""
    for name, value in values.items():
        if getattr(target, name) != value:
            setattr(target, name, value)
