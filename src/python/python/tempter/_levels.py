"""Grades, a player's marks, new levels and new test cases."""

from collections.abc import Iterable, Mapping
from typing import Any, Unpack

from ._calling import Designing, Game, Generating, Options, Repairing, call, taking
from ._inputs import Source
from ._native import LimitError
from ._results import Case, Check, Grading, Hint, Level, Result, Review, asked, decode_json

Marks = Iterable[Mapping[str, Any]]
"""Facts such as `{"fact": "path", "cells": [(1, 1), (1, 2)]}`, oldest first."""


@taking(Options)
def grade(puzzle: Source, **options: Unpack[Options]) -> Grading:
    """How hard a puzzle is for a person, and the deductions that solve it. A limit raises `LimitError`."""
    return asked(Grading, "grade", puzzle, options)


@taking(Options)
def review(puzzle: Source, marks: Marks = (), **options: Unpack[Options]) -> Review:
    """Applies the rules to a player's marks. It takes no search, and gives nothing away."""
    return Review(decode_json(call("review", puzzle, {"marks": marks, **options})))


@taking(Options)
def check(puzzle: Source, marks: Marks = (), **options: Unpack[Options]) -> Check:
    """Compares a player's marks with the solution. It raises `ValueError` unless there is exactly one."""
    return Check(decode_json(call("check", puzzle, {"marks": marks, **options})))


@taking(Options)
def hint(puzzle: Source, marks: Marks = (), *, next_move: bool = False, **options: Unpack[Options]) -> Hint | None:
    """The first mistake, or else the easiest deduction that adds a mark. It is None if the level is solved.

    With `next_move` it adds the next move from the tip of the line, and has the steps that lead to it.
    """
    result = decode_json(call("hint", puzzle, {"marks": marks, "next_move": next_move, **options}))
    return None if result is None else Hint(result)


@taking(Designing)
def design(
    rules: Game,
    size: str | tuple[int, int] | None = None,
    *,
    shape: Source = "",
    except_: Iterable[Mapping[str, Any] | str] = (),
    **options: Unpack[Designing],
) -> list[Level]:
    """`count` levels with exactly one solution, in rising order, of a `size` such as "6x6" or on a `shape`.

    None is a level of the list `except_`, turned or mirrored.
    Without `difficulty` a pack has each grade in equal parts. If it cannot be completed, the `ValueError` or the
    `LimitError` has the levels made so far as `levels`.
    """
    pack = decode_json(call("design", shape, {"rules": rules, "size": size, "except": except_, **options}))
    levels = [Level(decode_json(level)) for level in pack.levels]
    if pack.shortfall is not None:
        error = (LimitError if pack.stopped else ValueError)(pack.shortfall)
        vars(error)["levels"] = levels
        raise error
    return levels


@taking(Repairing)
def repair(puzzle: Source, **options: Unpack[Repairing]) -> Level:
    """Adds few clues to a level until it has exactly one solution, as `tempter design --from` does."""
    return Level(decode_json(call("repair", puzzle, options)))


@taking(Generating)
def generate(cases: int | None = None, **options: Unpack[Generating]) -> list[Case]:
    """Random mazes with known answers, as `tempter gen` makes them. `timeout` is for each one."""
    made = decode_json(call("generate", "", {"cases": cases, **options}))
    return [Case(decode_json(puzzle), notes=Result(answer=answer)) for puzzle, answer in made]
