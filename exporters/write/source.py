"""Which scene a project was exported from, so that another does not replace it unnoticed."""

import json
import os
from pathlib import Path
from typing import NamedTuple

FILE = "liminal/source.json"


class Source(NamedTuple):
    blend: Path | None
    """None for a file that is not saved, or is not a .blend."""
    scene: str
    title: str

    def __str__(self) -> str:
        return f'the scene "{self.scene}" of "{self.blend or self.title}"'


def pack(source: Source, directory: Path) -> bytes:
    """The path starts from the project, so that the two can be moved or shared together."""
    try:
        blend = source.blend and os.path.relpath(source.blend.resolve(), directory.resolve())
    except ValueError:  # they are on different drives
        blend = source.blend
    facts = source._asdict() | {"blend": blend and Path(blend).as_posix()}
    return (json.dumps(facts, indent=2) + "\n").encode()


def read(directory: Path) -> Source | None:
    """Return None if the folder does not say, as the first release's projects do not."""
    try:
        facts = json.loads((directory / FILE).read_bytes())
        blend = facts["blend"] and (directory.resolve() / facts["blend"]).resolve()
        return Source(blend, str(facts["scene"]), str(facts["title"]))
    except (OSError, ValueError, LookupError, TypeError):
        return None
