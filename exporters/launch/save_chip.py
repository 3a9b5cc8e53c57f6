"""Puts a save where each platform's back end will find it, for a simulation."""

import base64
import json
from pathlib import Path

from ..write.names import name_hash

SIZE = 2048
BLANK = b"\xff" * SIZE


def fitted(data: bytes) -> bytes:
    """Return a file's bytes as a chip would hold them."""
    return (data + BLANK)[:SIZE]


def put_beside(rom: Path, save: bytes) -> None:
    """Where ares keeps it."""
    rom.with_suffix(".eeprom").write_bytes(save)


def put_in_folder(folder: Path, title: str, save: bytes) -> dict[str, str]:
    """Return what to add to the desktop game's environment, so that it saves only there."""
    (folder / f"{name_hash(title):08x}.eeprom").write_bytes(save)
    return {"LIMINAL64_SAVES": str(folder)}


def put_in_page(page: bytes, title: str, save: bytes) -> bytes:
    item = json.dumps([f"liminal64 save {name_hash(title):08x}", base64.b64encode(save).decode()])
    script = f"<script>localStorage.setItem(...{item})</script>"
    return page.replace(b"<script", script.encode() + b"<script", 1)
