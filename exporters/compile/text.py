"""The text section, in which each string is stored once."""


class Text:
    def __init__(self) -> None:
        self.data = bytearray()
        self._offsets: dict[str, int] = {}

    def add(self, text: str) -> int:
        """Return the offset at which `text` is stored."""
        if text not in self._offsets:
            self._offsets[text] = len(self.data)
            self.data += text.replace("\0", "").encode(errors="replace") + b"\0"
        return self._offsets[text]
