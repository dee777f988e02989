"""Results. Each is the dict that the command prints with `--json`, and has its keys as attributes too."""

from __future__ import annotations

import json
import reprlib
from collections.abc import Hashable, Mapping
from decimal import Decimal
from typing import Any, Literal, TypeVar

from ._calling import Difficulty, Options, call
from ._inputs import Given, Source, given
from ._native import LimitError

Cell = list[int]
"""A row and a column, from 1."""
Walk = list[Cell] | list[Hashable]
"""The cells of a path, or in a graph its nodes."""

_short = reprlib.Repr()
_short.maxlist, _short.maxstring, _short.maxother = 8, 120, 120


class Result(dict[str, Any]):
    """A JSON object whose keys are attributes too."""

    def __getattr__(self, name: str) -> Any:
        try:
            return self[name]
        except KeyError:
            raise AttributeError(f"{type(self).__name__} has no {name!r}") from None

    def __setattr__(self, name: str, value: object) -> None:
        if name.startswith("_"):
            super().__setattr__(name, value)
        else:
            self[name] = value

    def __dir__(self) -> list[str]:
        return [*super().__dir__(), *self]

    def __repr__(self) -> str:
        shown = (f"{key}={_short.repr(value)}" for key, value in self.items() if value is not None)
        return f"{type(self).__name__}({', '.join(shown)})"

    def _has(self, is_found: object) -> bool:
        """Whether something was found. If not, and a limit cut the search short, that is no NO."""
        if not is_found and not self["complete"]:
            raise LimitError(self["reason"])
        return bool(is_found)


class Drawn(Result):
    """A result that a notebook can draw on its puzzle. Where a picture would not tell all, it shows the repr."""

    _drawing: tuple[Given, Mapping[str, object]] | None = None

    def _picture(self, **shown: object) -> str | None:
        if self._drawing is None:
            return None
        source, options = self._drawing
        shared = {key: value for key, value in options.items() if key in Options.__annotations__}
        return call("svg", source, {**shared, **shown})


R = TypeVar("R", bound=Result)

decode_json = json.JSONDecoder(object_hook=Result).decode


def asked(kind: type[R], name: str, source: Source, options: Mapping[str, object]) -> R:
    """The result of a request, in the puzzle's own nodes. If it is of a kind that is drawn, it keeps the puzzle."""
    puzzle = given(source)
    result = kind(decode_json(call(name, puzzle, options)))
    puzzle.restore(result)
    if isinstance(result, Drawn):
        result._drawing = (puzzle, options)
    return result


class Outcome(Drawn):
    """Whether there is a path. It is true for YES and false for NO. Testing an UNKNOWN raises `LimitError`."""

    answer: Literal["YES", "NO", "UNKNOWN"]
    decided_by: str | None
    reason: str | None
    moves: str | None
    """None unless the moves are U, D, L and R."""
    path: Walk | None

    @property
    def rule(self) -> str | None:
        """The name of the rule behind a NO."""
        return self.get("rule")

    @property
    def conflict(self) -> list[Result] | None:
        """For a NO of a puzzle with clues, some that cannot all hold."""
        return self.get("conflict")

    def __bool__(self) -> bool:
        if self.answer == "UNKNOWN":
            raise LimitError(self.reason)
        return self.answer == "YES"

    def _repr_svg_(self) -> str | None:
        # The picture of a NO takes a solve of its own, which may reach a limit.
        picture = None if self.answer == "UNKNOWN" else self._picture(path=self.path, solved=True)
        return None if picture is None or ": UNKNOWN</title>" in picture else picture


class Paths(Result):
    """Some paths, as their moves, or as cells or nodes where moves have no letters. They are all that there are only if `complete`."""

    count: int
    complete: bool
    reason: str | None
    paths: list[str] | list[Walk]

    def __bool__(self) -> bool:
        return self._has(self.paths)


class Samples(Drawn):
    """Paths drawn at random. It is empty, and false, if there is no path. A notebook draws the first."""

    paths: list[Walk]

    def __bool__(self) -> bool:
        return bool(self.paths)

    def _repr_svg_(self) -> str | None:
        return self._picture(path=self.paths[0], title=f"Sample 1 of {len(self.paths)}") if self else None


class CountsByCell(Drawn):
    """The number of paths, and of those that take each cell. A notebook draws it as a heat map."""

    count: int
    by_cell: list[list[int]] | dict[Hashable, int]
    """Rows of counts, or for a graph each node's count."""

    def __bool__(self) -> bool:
        return self.count > 0

    def _repr_svg_(self) -> str | None:
        counts = self.by_cell.values() if isinstance(self.by_cell, dict) else [n for row in self.by_cell for n in row]
        return self._picture(shares=[paths / (self.count or 1) for paths in counts], title=f"Paths: {Decimal(self.count):.20g}")


class Lengths(Result):
    """Every T that has a path. Unless it is `complete`, those in `undecided` may have one too."""

    lengths: list[int]
    undecided: list[int]
    complete: bool
    reason: str | None

    def __bool__(self) -> bool:
        return self._has(self.lengths)


class Longest(Drawn):
    """The greatest T that has a path. Unless it is `complete`, only `at_least` and `at_most` are known."""

    longest: int | None
    at_least: int | None
    at_most: int | None
    complete: bool
    reason: str | None
    moves: str | None
    path: Walk | None

    def __bool__(self) -> bool:
        return self._has(self.path)

    def _repr_svg_(self) -> str | None:
        return None if self.longest is None else self._picture(path=self.path, title=f"Longest T: {self.longest}")


class Grading(Drawn):
    """How hard a puzzle is. Only one with exactly one solution has a grade, and only then is this true."""

    solutions: Literal["none", "one", "several"]
    grade: Difficulty | None
    score: int | None
    moves: str | None
    path: list[Cell] | None
    deductions: list[Result] | None

    def __bool__(self) -> bool:
        return self.solutions == "one"

    def _repr_svg_(self) -> str | None:
        return self._picture(path=self.path, title=f"{self.grade}, score {self.score}") if self else None


class Review(Result):
    """What the rules alone say of some marks. It is true if they break none."""

    solved: bool
    breaches: list[Result]
    links: list[list[Cell]]
    numbers: list[list[Any]]

    def __bool__(self) -> bool:
        return not self.breaches


class Check(Result):
    """Some marks, compared with the solution. It is true if none is wrong."""

    status: Literal["solved", "right", "wrong"]
    mistakes: list[Result]
    breaches: list[Result]

    def __bool__(self) -> bool:
        return not self.mistakes


class Judgement(Result):
    """The verdict on some answers. It is true if they are right. Testing an undecided one raises `LimitError`."""

    verdict: Literal["right", "wrong", "undecided"]
    case: int | None
    reason: str | None

    def __bool__(self) -> bool:
        if self.verdict == "undecided":
            raise LimitError(self.reason)
        return self.verdict == "right"


class Hint(Result):
    """The marks to add or to remove, and the argument for that. It prints as its sentences."""

    grade: Difficulty | None
    adds: list[Result]
    removes: list[Result]
    steps: list[Result]

    def __str__(self) -> str:
        return "\n".join(step.text for step in self.steps)


class Puzzle(Result):
    """A puzzle in the JSON form, which every function takes. A grid has `rows`, and a graph `edges`."""

    rows: list[str]
    edges: list[list[int | str]]

    def _repr_svg_(self) -> str:
        return call("svg", self, {})


class Level(Puzzle):
    """A puzzle with exactly one solution. That and its grade are under `notes`."""

    notes: Result

    @property
    def grade(self) -> Difficulty:
        grade: Difficulty = self.notes.grade
        return grade

    @property
    def score(self) -> int:
        return int(self.notes.score)

    @property
    def solution(self) -> list[Cell]:
        return list(self.notes.solution)


class Case(Puzzle):
    """A test case, with its answer under `notes`."""

    steps: int
    notes: Result

    @property
    def answer(self) -> str:
        """YES or NO."""
        return str(self.notes.answer)
