#!/usr/bin/env python3
"""Graphillion on an open grid from corner to corner: the count, samples, and the counts by cell.

Usage: zdd_shares.py SIDE T SAMPLES. Each line has a result and its seconds, which include building the ZDD.
"""
import itertools
import os
import sys
import time

os.environ["OMP_NUM_THREADS"] = "1"

from graphillion import GraphSet, Universe


def main():
    side, steps, samples = map(int, sys.argv[1:])
    cells = list(itertools.product(range(side), repeat=2))
    ends, start = [cells[0], cells[-1]], time.perf_counter()
    edges = [((r, c), to) for r, c in cells for to in ((r, c + 1), (r + 1, c)) if max(to) < side]
    Universe.set_universe(edges, traversal="as-is")
    degrees = {cell: 1 if cell in ends else range(0, 3, 2) for cell in cells}
    paths = GraphSet.graphs(vertex_groups=[ends], degree_constraints=degrees, no_loop=True, num_edges=steps)
    built = time.perf_counter() - start
    for question in (paths.len, lambda: len(list(itertools.islice(paths.rand_iter(), samples))),
                     lambda: sum(paths.including(cell).len() * rank for rank, cell in enumerate(cells))):
        start = time.perf_counter()
        print(question(), built + time.perf_counter() - start, flush=True)


if __name__ == "__main__":
    main()
