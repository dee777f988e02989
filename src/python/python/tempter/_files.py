"""Reading puzzles, and writing them as formulas and pictures."""

import warnings
from collections.abc import Iterable
from typing import Literal, Unpack

from . import _native
from ._calling import Formula, Limits, Naming, Options, Picture, ask, call, taking
from ._inputs import Source
from ._results import Outcome, Puzzle, decode_json


@taking(Options)
def read(source: Source, **options: Unpack[Options]) -> list[Puzzle]:
    """Every puzzle in a text or a file. What was skipped or is in doubt gives a warning."""
    result = decode_json(call("read", source, options))
    for note in result.notes:
        warnings.warn(note, stacklevel=2)
    if result.error is not None:
        raise ValueError(result.error)
    return [Puzzle(decode_json(puzzle)) for puzzle in result.puzzles]


@taking(Formula)
def dimacs(puzzle: Source, **options: Unpack[Formula]) -> str:
    """The formula as `tempter cnf` writes it. `engine`, `no_filter`, `plain` and `amo` choose it."""
    return call("cnf", puzzle, options)


@taking(Formula)
def explain(puzzle: Source, **options: Unpack[Formula]) -> str:
    """The formula of `dimacs` for people, as `tempter cnf --explain` writes it."""
    return call("explain", puzzle, options)


@taking(Formula)
def clauses(puzzle: Source, **options: Unpack[Formula]) -> list[list[int]]:
    """The clauses of `dimacs`, as PySAT takes them."""
    return ask(_native.clauses, puzzle, options)


@taking(Limits)
def decode(formula: Source, model: Iterable[int] | str | bytes | Literal[False] | None, **limits: Unpack[Limits]) -> Outcome:
    """The answer that a solver has found for a text from `dimacs`. A path is checked against the puzzle.

    `model` is its true and false literals, False if it is unsatisfiable, or all that the solver has printed.
    None gives UNKNOWN, as PySAT's `get_model` also returns that when the solver has given up.
    """
    if model is None or model is False:
        output = "s UNKNOWN" if model is None else "s UNSATISFIABLE"
    elif isinstance(model, bytes | bytearray):
        output = model.decode(errors="replace")
    else:
        output = model if isinstance(model, str) else f"s SATISFIABLE\nv {' '.join(map(str, model))} 0"
    return Outcome(decode_json(call("decode", formula, {"output": output, **limits})))


@taking(Naming)
def opb(puzzle: Source, **options: Unpack[Naming]) -> str:
    """The pseudo-Boolean constraints, as `tempter opb` writes them."""
    return call("opb", puzzle, options)


@taking(Picture)
def svg(puzzle: Source, **options: Unpack[Picture]) -> str:
    """A picture of the puzzle: bare, `solved` with its path or the reason that it has none, or with this `path`."""
    return call("svg", puzzle, options)


@taking(Picture)
def dot(puzzle: Source, **options: Unpack[Picture]) -> str:
    """The picture of `svg` as a file for Graphviz, which lays out a graph of any shape."""
    return call("dot", puzzle, options)
