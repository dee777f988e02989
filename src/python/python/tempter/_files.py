"""Reading puzzles, and writing them as formulas and pictures."""

import warnings
from collections.abc import Iterable, Sequence
from typing import Unpack

from ._calling import Formula, Options, Reading, Source, call, taking
from ._results import Outcome, Puzzle, decode_json


@taking(Reading)
def read(source: Source, **options: Unpack[Reading]) -> list[Puzzle]:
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
def clauses(puzzle: Source, **options: Unpack[Formula]) -> list[list[int]]:
    """The clauses of `dimacs`, as PySAT takes them."""
    lines = (line for line in dimacs(puzzle, **options).splitlines() if not line.startswith(("c", "p")))
    return [list(map(int, line.split()[:-1])) for line in lines]


def decode(formula: str, model: Iterable[int] | str | None) -> Outcome:
    """The answer that a solver has found for a text from `dimacs`. A path is checked against the puzzle.

    `model` is its true and false literals, None if it is unsatisfiable, or all that the solver has printed.
    """
    if model is None:
        model = "s UNSATISFIABLE"
    elif not isinstance(model, str):
        model = f"s SATISFIABLE\nv {' '.join(map(str, model))} 0"
    return Outcome(decode_json(call("decode", formula, {"output": model})))


@taking(Options)
def opb(puzzle: Source, *, numbered: bool = False, **options: Unpack[Options]) -> str:
    """The pseudo-Boolean constraints, as `tempter opb` writes them."""
    return call("opb", puzzle, {"numbered": numbered, **options})


@taking(Options)
def svg(
    puzzle: Source, *, solved: bool = False, path: Iterable[Sequence[int]] | None = None, **options: Unpack[Options]
) -> str:
    """A picture of the puzzle: bare, `solved` with its path or the reason that it has none, or with this `path`."""
    return call("svg", puzzle, {"solved": solved, "path": path, **options})
