#!/usr/bin/env python3
"""Exact-length maze path by OR-Tools CP-SAT: a circuit with optional nodes."""
import os

os.environ["OPENBLAS_NUM_THREADS"] = "1"  # numpy would start idle threads on import

import common
from ortools.sat.python import cp_model

# For one worker. The runner-up, sometimes faster on NO, was this with
# "linearization_level:2 add_lp_constraints_lazily:false".
PARAMS = "linearization_level:0 cp_model_probing_level:0 symmetry_level:0"


def solve(maze, args):
    adj, s, d, t = maze
    model = cp_model.CpModel()
    index = {v: i for i, v in enumerate(adj)}
    step = {(u, v): model.new_bool_var("") for u in adj if u != d for v in adj[u] if v != s}
    used = {v: model.new_bool_var("") for v in adj if v not in (s, d)}
    model.add_circuit([(index[u], index[v], x) for (u, v), x in step.items()]
                      + [(index[v], index[v], ~x) for v, x in used.items()]
                      + [(index[d], index[s], True)])
    model.add(cp_model.LinearExpr.sum(list(used.values())) == t - 1)
    for k, need in common.colour_needs(s, t).items():
        ends = (common.colour(s) == k) + (common.colour(d) == k)
        same = [x for v, x in used.items() if common.colour(v) == k]
        model.add(cp_model.LinearExpr.sum(same) == need - ends)

    solver = cp_model.CpSolver()
    params = args.params if args.params is not None else PARAMS if args.workers == 1 else ""
    if not solver.parameters.merge_text_format(params):
        raise ValueError("bad --params")
    solver.parameters.num_workers = args.workers
    status = solver.solve(model)
    if status == cp_model.INFEASIBLE:
        return None
    if status not in (cp_model.OPTIMAL, cp_model.FEASIBLE):
        raise RuntimeError(solver.status_name(status))
    return [arc for arc, x in step.items() if solver.boolean_value(x)]


if __name__ == "__main__":
    common.main(solve, __doc__, lambda p: p.add_argument(
        "--params", help=f"SatParameters text (default: {PARAMS}; the stock portfolio with --workers)"))
