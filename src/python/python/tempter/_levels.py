"""Grades, a player's marks, new levels and new test cases."""

import secrets
from collections.abc import Iterable, Mapping
from typing import Any, Literal, Unpack

from ._calling import Difficulty, Game, Limits, Options, Source, as_bytes, call, taking
from ._native import LimitError
from ._results import Case, Check, Grading, Hint, Level, Result, Review, decode_json, drawn

Marks = Iterable[Mapping[str, Any]]
"""Facts such as `{"fact": "path", "cells": [(1, 1), (1, 2)]}`, oldest first."""


def _seed(seed: int | None) -> int:
    return secrets.randbits(32) if seed is None else seed


@taking(Options)
def grade(puzzle: Source, **options: Unpack[Options]) -> Grading:
    """How hard a puzzle is for a person, and the deductions that solve it. A limit raises `LimitError`."""
    source = as_bytes(puzzle)
    return drawn(Grading, call("grade", source, options), source, options)


@taking(Options)
def review(puzzle: Source, marks: Marks = (), **options: Unpack[Options]) -> Review:
    """Applies the rules to a player's marks. It takes no search, and gives nothing away."""
    return Review(decode_json(call("review", puzzle, {"marks": marks, **options})))


@taking(Options)
def check(puzzle: Source, marks: Marks = (), **options: Unpack[Options]) -> Check:
    """Compares a player's marks with the solution. It raises `ValueError` unless there is exactly one."""
    return Check(decode_json(call("check", puzzle, {"marks": marks, **options})))


@taking(Options)
def hint(puzzle: Source, marks: Marks = (), **options: Unpack[Options]) -> Hint | None:
    """The first mistake, or else the easiest deduction that adds a mark. It is None if the level is solved."""
    result = decode_json(call("hint", puzzle, {"marks": marks, **options}))
    return None if result is None else Hint(result)


@taking(Limits)
def design(
    rules: Game,
    size: str | tuple[int, int] | None = None,
    *,
    shape: Source = "",
    count: int = 1,
    difficulty: Difficulty | None = None,
    symmetric: bool = False,
    no_fences: bool = False,
    seed: int | None = None,
    **limits: Unpack[Limits],
) -> list[Level]:
    """`count` levels with exactly one solution, in rising order, of a `size` such as "6x6" or on a `shape`.

    Without `difficulty` a pack has each grade in equal parts. If it cannot be completed, the `ValueError` or the
    `LimitError` has the levels made so far as `levels`.
    """
    style = {"difficulty": difficulty, "symmetric": symmetric, "no_fences": no_fences, "seed": _seed(seed)}
    pack = decode_json(call("design", shape, {"rules": rules, "size": size, "count": count, **style, **limits}))
    levels = [Level(decode_json(level)) for level in pack.levels]
    if pack.shortfall is not None:
        error = (LimitError if pack.stopped else ValueError)(f"{len(levels)} of {count} levels were made: {pack.shortfall}")
        vars(error)["levels"] = levels
        raise error
    return levels


@taking(Options)
def repair(
    puzzle: Source,
    *,
    difficulty: Difficulty | None = None,
    symmetric: bool = False,
    no_fences: bool = False,
    seed: int | None = None,
    **options: Unpack[Options],
) -> Level:
    """Adds few clues to a level until it has exactly one solution, as `tempter design --from` does."""
    style = {"difficulty": difficulty, "symmetric": symmetric, "no_fences": no_fences, "seed": _seed(seed)}
    return Level(decode_json(call("repair", puzzle, {**style, **options})))


@taking(Limits)
def generate(
    cases: int | None = None,
    *,
    size: str | tuple[int, int] | None = None,
    family: Literal["scattered", "rooms", "corridors", "cave"] = "scattered",
    density: float | None = None,
    kind: Literal["feasible", "longest", "over", "gap", "parity", "hard", "heavy", "mixed"] = "mixed",
    seed: int | None = None,
    **limits: Unpack[Limits],
) -> list[Case]:
    """Random mazes with known answers, as `tempter gen` makes them. `timeout` is for each one."""
    plan = {"cases": cases, "size": size, "family": family, "density": density, "kind": kind, "seed": _seed(seed)}
    made = decode_json(call("generate", "", {**plan, **limits}))
    return [Case(decode_json(puzzle), notes=Result(answer=answer)) for puzzle, answer in made]
