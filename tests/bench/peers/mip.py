#!/usr/bin/env python3
"""Exact-length maze path by the HiGHS MIP solver: degree rows, with cut rows added as cycles appear."""
import os

os.environ["OPENBLAS_NUM_THREADS"] = "1"

import common
import highspy


def merge_cycles(edges):
    """Swaps parallel edges of a unit square between components. Returns the components."""
    up = {}

    def find(v):
        while up.setdefault(v, v) != v:
            up[v] = up[up[v]]
            v = up[v]
        return v

    for u, v in edges:
        up[find(u)] = find(v)
    for _ in range(2):
        for u, v in sorted(edges):
            dr, dc = v[1] - u[1], v[0] - u[0]
            a, b = (u[0] + dr, u[1] + dc), (v[0] + dr, v[1] + dc)
            if (u, v) in edges and (a, b) in edges and find(u) != find(a):
                edges -= {(u, v), (a, b)}
                edges |= {(u, a), (v, b)}
                up[find(u)] = find(a)
    parts = {}
    for v in list(up):
        parts.setdefault(find(v), set()).add(v)
    return list(parts.values())


def solve(maze, args=None):
    """With maze.t None, a longest path."""
    adj, s, d, t = maze
    h = highspy.Highs()
    for option, value in (("output_flag", False), ("threads", 1), ("mip_rel_gap", 0.0)):
        h.setOptionValue(option, value)
    used = {v: i for i, v in enumerate(adj)}
    edge = {e: len(used) + i for i, e in enumerate((u, v) for u in adj for v in adj[u] if u < v)}
    count = len(used) + len(edge)
    h.addVars(count, [float(v in (s, d)) for v in adj] + [0] * len(edge), [1] * count)
    h.changeColsIntegrality(count, list(range(count)), [highspy.HighsVarType.kInteger] * count)
    for v, i in used.items():
        h.changeColCost(i, -0.5 if t is None else 0)

    def row(low, high, terms):
        h.addRow(low, high, len(terms), [i for i, _ in terms], [k for _, k in terms])

    def at(u, v):
        return edge[min(u, v), max(u, v)]

    for v in adj:
        row(0, 0, [(at(v, w), 1) for w in adj[v]] + [(used[v], -1 if v in (s, d) else -2)])
        for w in adj[v]:
            row(-1, 0, [(at(v, w), 1), (used[v], -1)])
    if t is not None:
        row(t + 1, t + 1, [(i, 1) for i in used.values()])
    while True:
        h.run()
        if h.getModelStatus() == highspy.HighsModelStatus.kInfeasible:
            return None
        if h.getModelStatus() != highspy.HighsModelStatus.kOptimal:
            raise RuntimeError(h.getModelStatus())
        value = h.getSolution().col_value
        edges = {e for e, i in edge.items() if value[i] > 0.5}
        cycles = [part for part in merge_cycles(edges) if s not in part]
        if not cycles:
            return list(edges)
        for part in cycles:
            cut = [(at(u, w), 1) for u in part for w in adj[u] if w not in part]
            for v in sorted(part)[::max(1, len(part) // 12)]:
                row(0, highspy.kHighsInf, cut + [(used[v], -2)])


if __name__ == "__main__":
    common.main(solve, __doc__)
