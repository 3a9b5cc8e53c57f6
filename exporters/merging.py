"""Makes one line of the problems that have one cause."""

import re
from collections.abc import Iterable
from dataclasses import replace

from ..addon.problems import Problem

_FEWEST = {"NOTE": 3, "WARNING": 3, "ERROR": 6}  # that are merged. Each error needs its own click
_MOST_NAMED = 5
_NAME = re.compile(r'"[^"]*"')
_FIGURE = re.compile(r"\w*\d[\w.]*")


def _cause(problem: Problem) -> tuple[str, ...]:
    """Its words, without the names. Notes that differ only in figures are alike too."""
    words = _NAME.sub('""', problem.message)
    return (
        problem.severity,
        problem.scene,
        _FIGURE.sub("0", words) if problem.severity == "NOTE" else words,
    )


def _merged(alike: list[Problem]) -> list[Problem]:
    places = zip(*(_NAME.findall(problem.message) for problem in alike), strict=True)
    subjects = max((list(dict.fromkeys(names)) for names in places), key=len, default=[])[1:]
    if len(subjects) + 1 < _FEWEST[alike[0].severity]:
        return alike
    if len(subjects) > _MOST_NAMED + 1:
        subjects[_MOST_NAMED:] = [f"{len(subjects) - _MOST_NAMED:,} more"]
    others = f"{', '.join(subjects[:-1])} and {subjects[-1]}"
    return [
        replace(alike[0], message=f"{alike[0].message.rstrip('.')}. The same goes for {others}.")
    ]


def merged(problems: Iterable[Problem]) -> list[Problem]:
    causes: dict[tuple[str, ...], list[Problem]] = {}
    for problem in dict.fromkeys(problems):
        causes.setdefault(_cause(problem), []).append(problem)
    return [problem for alike in causes.values() for problem in _merged(alike)]
