"""What is wrong with a scene, in words that name the object and the remedy."""

from dataclasses import dataclass
from typing import Literal

Severity = Literal["ERROR", "WARNING", "NOTE"]


@dataclass(frozen=True)
class Problem:
    """An error stops the export, a warning changes its result, and a note only informs."""

    severity: Severity
    message: str
    object: str = ""
    """Name of the object that a click on the problem selects."""
    scene: str = ""
    """Name of the level that it is in, if the game has several."""


class LiminalError(Exception):
    """A fault that the user can mend. Its text is shown as it is, with no traceback."""
