"""Tags: the words by which game code and the walls' waking rules find objects."""


def split_tags(text: str) -> tuple[str, ...]:
    """Return the comma-separated tags in `text`, in order, without blanks or repeats."""
    return tuple(dict.fromkeys(tag for word in text.split(",") if (tag := word.strip())))
