"""Has Cycles work out in advance what the console cannot: a node graph, or lighting."""
