"""Times some of the dispatcher's steps alone."""

import time
from contextlib import contextmanager

from liminal64.addon.handlers import STEPS


def timed(step, spent):
    """Return `step`, made to append the CPU seconds of each call to `spent`."""

    def call(*arguments):
        start = time.thread_time()
        step(*arguments)
        spent.append(time.thread_time() - start)

    return call


@contextmanager
def timed_steps(package, spent):
    """Run only the steps of one package of the add-on, each of them `timed`."""
    originals = dict(STEPS)
    for event, steps in originals.items():
        STEPS[event] = [timed(each, spent) for each in steps if f".{package}." in each.__module__]
    yield
    STEPS.update(originals)
