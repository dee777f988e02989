#!/usr/bin/env python3
"""Graphillion on an open grid from corner to corner: the count, samples, and the counts by cell.

Usage: zdd_shares.py SIDE T SAMPLES LIMIT. Each line has a result and its seconds, which include building the ZDD.
A question that takes over LIMIT seconds beside that is UNKNOWN.
"""
import itertools
import os
import sys
import time

os.environ["OMP_NUM_THREADS"] = "1"

from graphillion import GraphSet, Universe


def main():
    side, steps, samples, limit = map(int, sys.argv[1:])
    cells = range(side * side)
    ends, start = [cells[0], cells[-1]], time.perf_counter()
    edges = [(cell, cell + step) for cell in cells for step in (1, side) if cell + step in cells and (step > 1 or (cell + 1) % side)]
    Universe.set_universe(edges, traversal="as-is")
    degrees = {cell: 1 if cell in ends else range(0, 3, 2) for cell in cells}
    paths = GraphSet.graphs(vertex_groups=[ends], degree_constraints=degrees, no_loop=True, num_edges=steps)
    built = time.perf_counter() - start
    # Each result is a sum, so that the clock can be read between its terms.
    for terms in ((paths.len() for _ in range(1)), (1 for _ in itertools.islice(paths.rand_iter(), samples)),
                  (paths.including(cell).len() * cell for cell in cells)):
        start, result = time.perf_counter(), 0
        for term in terms:
            result += term
            if time.perf_counter() - start > limit:
                result = "UNKNOWN"
                break
        print(result, built + time.perf_counter() - start, flush=True)


if __name__ == "__main__":
    main()
