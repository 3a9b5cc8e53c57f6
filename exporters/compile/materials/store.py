"""The texture and texel sections."""

from collections import Counter
from collections.abc import Iterable

import numpy as np

from ...format.materials import TEXTURES, TextureFormat
from ...format.schema import Row
from ...model.pixels import Array
from .texels import Texels


class TextureStore:
    def __init__(self) -> None:
        self.records: list[Row] = []
        self.sizes: Counter[str] = Counter()
        """Bytes, with the palettes, by the name of the image."""
        self.data = bytearray()
        self._indices: dict[tuple[object, ...], int] = {}

    def __contains__(self, texels: Texels) -> bool:
        return self._key(texels) in self._indices

    def add(self, name: str, texels: Texels) -> int:
        """Return the texture's number. Equal textures share one."""
        if texels not in self:
            self._indices[self._key(texels)] = self.add_run(name, [texels])
        return self._indices[self._key(texels)]

    def add_run(self, name: str, run: Iterable[Texels]) -> int:
        """Store textures one after another, and return the number of the first."""
        first = len(self.records)
        for texels in run:
            self.records.append(
                {
                    "format": TextureFormat[texels.format.name],
                    "width": texels.size[0],
                    "height": texels.size[1],
                    "texels": self._append(texels.data),
                    "palette": self._append(texels.palette),
                    "colors": len(texels.palette) // 2,
                }
            )
            self.sizes[name] += texels.byte_count
        return first

    def sections(self) -> dict[str, Array]:
        return {
            "TEXR": TEXTURES.table(self.records),
            "TEXL": np.frombuffer(bytes(self.data), np.uint8),
        }

    def _append(self, data: bytes) -> int:
        offset = len(self.data) if data else 0
        self.data += data + bytes(-len(data) % 8)
        return offset

    @staticmethod
    def _key(texels: Texels) -> tuple[object, ...]:
        return texels.format, texels.size, texels.data, texels.palette
