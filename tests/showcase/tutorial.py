"""What the tests of docs/first-level.md share."""

import re

from support.install import ROOT

PAGE = (ROOT / "docs/first-level.md").read_text()
ENDING = re.search(r"^> (.+)", PAGE, re.MULTILINE)[1]
LIFT = re.search(r"type \*\*([\d.]+)\*\*", PAGE)[1]
WALLS = ((97.5, 13.85, 3.4), (103, 13.85, 1.2))
"""Where the two clicks of step 6 land."""

GARDEN_COINS = "120 forward\n38 c-left\n76 c-right\n38 c-left\n"
"""From the starter's start, to just before the hut."""
