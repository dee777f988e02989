#!/usr/bin/env python3
"""The longest path from S to D of each puzzle (JSON lines) by HiGHS on one thread, with corridors contracted and subtours cut lazily.

Prints the length or UNKNOWN, and the seconds for each. Its one argument is the time limit.
"""
import sys
import time

import highspy
from puzzles import Node, Puzzle, read

Corridors = dict[Node, dict[Node, int]]


def contracted(graph: Puzzle) -> Corridors:
    """For each two junctions, the longest corridor between them."""
    corridors: Corridors = {v: {} for v in sorted(graph.near) if len(graph.near[v]) != 2 or v == graph.start or v in graph.doors}
    for v, lengths in corridors.items():
        for w in graph.near[v]:
            before, steps = v, 1
            while w not in corridors:
                before, w, steps = w, next(x for x in graph.near[w] if x != before), steps + 1
            if w != v:
                lengths[w] = max(steps, lengths.get(w, 0))
    return corridors


def pieces(near: dict[Node, list[Node]]) -> list[set[Node]]:
    found: list[set[Node]] = []
    for v, others in near.items():
        if others and not any(v in piece for piece in found):
            queue = [v]
            for u in queue:
                queue += [w for w in near[u] if w not in queue]
            found.append(set(queue))
    return found


def longest(graph: Puzzle, limit: float) -> int | None:
    deadline, corridors, mip = time.perf_counter() + limit, contracted(graph), highspy.Highs()
    for option, value in (("output_flag", False), ("threads", 1), ("mip_rel_gap", 0)):
        mip.setOptionValue(option, value)
    link = {frozenset((v, w)): mip.addBinary(obj=-steps) for v in corridors for w, steps in corridors[v].items() if v < w}
    visited = {v: mip.addBinary() for v in corridors}

    def leaving(piece: set[Node]) -> highspy.highs_linear_expression:
        return mip.qsum(link[frozenset((v, w))] for v in piece for w in corridors[v] if w not in piece)

    for v in corridors:
        mip.addConstr(leaving({v}) == (1 if v == graph.start or v in graph.doors else 2 * visited[v]))
    while (left := deadline - time.perf_counter()) > 0:
        mip.setOptionValue("time_limit", left)
        mip.run()
        if mip.getModelStatus() != highspy.HighsModelStatus.kOptimal:
            break
        values = mip.getSolution().col_value
        taken = {v: [w for w in corridors[v] if values[link[frozenset((v, w))].index] > 0.5] for v in corridors}
        subtours = [piece for piece in pieces(taken) if graph.start not in piece]
        if not subtours:
            return round(-mip.getObjectiveValue())
        for piece in subtours:
            for v in piece:
                mip.addConstr(leaving(piece) >= 2 * visited[v])
    return None


if __name__ == "__main__":
    for one in read(sys.stdin.read()):
        start = time.perf_counter()
        steps = longest(one, float(sys.argv[1]))
        print("UNKNOWN" if steps is None else steps, f"{time.perf_counter() - start:.4f}", flush=True)
