#!/usr/bin/env python3
"""The longest path from the start to the door of each puzzle (JSON lines) by CP-SAT's circuit constraint, on one thread.

Prints the length or UNKNOWN, and the seconds for each. Its one argument is the time limit.
"""
import sys
import time

from ortools.sat.python import cp_model
from puzzles import Puzzle, read


def longest(puzzle: Puzzle, limit: float) -> int | None:
    model, index = cp_model.CpModel(), {v: i for i, v in enumerate(puzzle.near)}
    (door,) = puzzle.doors
    moves = [(index[u], index[v], model.new_bool_var("")) for u in index for v in puzzle.near[u]
             if u != door and v != puzzle.start]
    skips = [(i, i, model.new_bool_var("")) for v, i in index.items() if v not in (puzzle.start, door)]
    model.add_circuit([*moves, *skips, (index[door], index[puzzle.start], True)])
    model.minimize(sum(skip for _, _, skip in skips))
    solver = cp_model.CpSolver()
    solver.parameters.num_workers = 1
    solver.parameters.max_time_in_seconds = limit
    return len(index) - 1 - round(solver.objective_value) if solver.solve(model) == cp_model.OPTIMAL else None


if __name__ == "__main__":
    for one in read(sys.stdin.read()):
        start = time.perf_counter()
        steps = longest(one, float(sys.argv[1]))
        print("UNKNOWN" if steps is None else steps, f"{time.perf_counter() - start:.4f}", flush=True)
