#!/usr/bin/env python3
"""Exact-length maze path by clingo: edge choice, degrees, reachability, cardinality."""
import clingo
import common

PARAMS = "--configuration=trendy --sign-def=pos"

PROGRAM = """
{ on(V) } :- cell(V,_).
:- start(V), not on(V).
:- door(V), not on(V).
{ go(U,V) } :- arc(U,V).
:- go(U,V), not on(U).
:- go(U,V), not on(V).
:- go(U,V), go(V,U), U < V.
:- on(U), not door(U), not 1 { go(U,V) } 1.
:- on(V), not start(V), not 1 { go(U,V) } 1.
reach(V) :- start(V).
reach(V) :- reach(U), go(U,V).
:- on(V), not reach(V).
% The two exact colour counts add up to exactly T+1 cells.
:- need(K,N), not N { on(V) : cell(V,K) } N.
#show go/2.
"""


def solve(maze, args):
    adj, s, d, t = maze
    cells = list(adj)
    index = {v: i for i, v in enumerate(cells)}
    facts = [f"start({index[s]}). door({index[d]})."]
    facts += [f"need({k},{n})." for k, n in common.colour_needs(s, t).items()]
    facts += [f"cell({i},{common.colour(v)})." for v, i in index.items()]
    facts += [f"arc({index[u]},{index[v]})." for u in adj if u != d for v in adj[u] if v != s]
    params = args.params if args.params is not None else PARAMS if args.workers == 1 else ""
    control = clingo.Control(["--warn=none", f"--parallel-mode={args.workers}", *params.split()])
    control.add("base", [], "\n".join(facts) + PROGRAM)
    control.ground([("base", [])])
    shown = []
    result = control.solve(on_model=lambda model: shown.append(model.symbols(shown=True)))
    if result.unsatisfiable:
        return None
    return [tuple(cells[a.number] for a in atom.arguments) for atom in shown[0]]


if __name__ == "__main__":
    common.main(solve, __doc__, lambda p: p.add_argument(
        "--params", help=f"clingo options (default: {PARAMS}; clingo's portfolio with --workers)"))
