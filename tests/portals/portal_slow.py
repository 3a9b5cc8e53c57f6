"""The mark of tests that run only on request."""

import os

import pytest

SLOW = pytest.mark.skipif(
    not os.environ.get("LIMINAL64_SLOW"), reason="EEVEE takes minutes to start: set LIMINAL64_SLOW"
)
