#!/usr/bin/env python3
"""Exact-length maze path by Graphillion: a ZDD of the S-D paths, in 4 GB."""
import os

os.environ["OMP_NUM_THREADS"] = "1"  # --workers raises it in the child

import common
from graphillion import GraphSet, Universe

SWEEPS = (lambda v: v, lambda v: (v[1], v[0]),
          lambda v: (v[0] + v[1], v[0]), lambda v: (v[0] - v[1], v[0]))


def frontier_cost(edges):
    """Rough state count of an edge order: the sum of 3^(frontier width)."""
    last = {v: i for i, edge in enumerate(edges) for v in edge}
    frontier, cost = set(), 0
    for i, edge in enumerate(edges):
        frontier.update(edge)
        frontier.difference_update(v for v in edge if last[v] == i)
        cost += 3 ** len(frontier)
    return cost


def solve(maze, args):
    adj, s, d, t = maze
    GraphSet.omp_set_num_threads(args.workers)
    edges = [(u, v) for u in adj for v in adj[u] if u < v]
    orders = [sorted(edges, key=lambda e: sorted(map(key, e))) for key in SWEEPS]
    Universe.set_universe(edges, traversal="greedy")
    orders.append(Universe.edge_universe())
    Universe.set_universe(min(orders, key=frontier_cost), traversal="as-is")
    if args.mode == "filter":
        paths = GraphSet.paths(s, d).graph_size(t)
    else:
        degrees = {v: 1 if v in (s, d) else range(0, 3, 2) for v in adj}
        paths = GraphSet.graphs(vertex_groups=[[s, d]], degree_constraints=degrees,
                                no_loop=True, num_edges=t)
    if args.count:
        return paths.len()
    return paths.choice() if paths else None


def options(parser):
    parser.add_argument("--mode", choices=("filter", "direct"), default="direct",
                        help="select by size after building all paths, or constrain the size while building")
    parser.add_argument("--count", action="store_true", help="print the number of paths, not YES or NO")


if __name__ == "__main__":
    common.main(solve, __doc__, options, memory=4 << 30)
