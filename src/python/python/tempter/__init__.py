"""Exact-length paths in mazes and path puzzles, decided by SAT.

>>> import tempter
>>> tempter.solve({"rows": ["S.", "D."], "steps": 3}).moves
'RDL'

A puzzle is a dict in the JSON form, any text that the command `tempter` reads, or the `pathlib.Path` of such a file.
It may also be a NumPy array, a list of rows, or a networkx graph.
Keyword arguments are named as the command's flags are. Every question takes those of `Options`: `steps`, `fill`,
`start`, `door`, `adjacency`, `loop`, `edges`, `rules`, `legend`, `crop` and `case` for reading, and the limits
`timeout`, `memory` and `jobs`. Bad input raises `ValueError`. Rows and columns count from 1.
"""

from ._calling import Formula, Limits, Options, Reading
from ._files import clauses, decode, dimacs, dot, explain, opb, read, svg
from ._levels import check, design, generate, grade, hint, repair, review
from ._native import LimitError, __version__
from ._questions import count, count_by_cell, count_by_length, lengths, longest, paths, sample, solve, verify
from ._results import (
    Case,
    Check,
    CountsByCell,
    Grading,
    Hint,
    Judgement,
    Lengths,
    Level,
    Longest,
    Outcome,
    Paths,
    Puzzle,
    Result,
    Review,
    Samples,
)

__all__ = [
    "Case",
    "Check",
    "CountsByCell",
    "Formula",
    "Grading",
    "Hint",
    "Judgement",
    "Lengths",
    "Level",
    "LimitError",
    "Limits",
    "Longest",
    "Options",
    "Outcome",
    "Paths",
    "Puzzle",
    "Reading",
    "Result",
    "Review",
    "Samples",
    "__version__",
    "check",
    "clauses",
    "count",
    "count_by_cell",
    "count_by_length",
    "decode",
    "design",
    "dimacs",
    "dot",
    "explain",
    "generate",
    "grade",
    "hint",
    "lengths",
    "longest",
    "opb",
    "paths",
    "read",
    "repair",
    "review",
    "sample",
    "solve",
    "svg",
    "verify",
]
