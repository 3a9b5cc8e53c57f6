"""Graphs of which file uses which."""

LARGEST_CIRCLE = 3


def large_circles(graph):
    """The largest sets of files that all reach each other, if they are too large."""
    reached = {}
    for start in graph:
        seen, pending = set(), [start]
        while pending:
            new = graph[pending.pop()] - seen
            seen |= new
            pending += new
        reached[start] = seen
    circles = {tuple(sorted(b for b in reached[a] if a in reached[b])) for a in graph}
    return sorted(circle for circle in circles if len(circle) > LARGEST_CIRCLE)
