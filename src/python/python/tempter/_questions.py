"""The questions about a puzzle's paths."""

from decimal import Decimal
from typing import Unpack

from ._calling import Formula, Options, Source, as_bytes, call, taking
from ._native import LimitError
from ._results import Lengths, Longest, Outcome, Paths, decode_json, drawn


@taking(Formula)
def solve(puzzle: Source, *, no_conflict: bool = False, **options: Unpack[Formula]) -> Outcome:
    """Decides whether a path of exactly T steps exists. A limit gives the answer UNKNOWN.

    `engine`, `no_filter`, `plain` and `amo` choose the method. For a NO of a puzzle with clues it also looks for
    a `conflict` among them, for some seconds at most, unless `no_conflict`.
    """
    source = as_bytes(puzzle)
    return drawn(Outcome, call("solve", source, {"no_conflict": no_conflict, **options}), source, options)


@taking(Options)
def count(puzzle: Source, *, all: bool = False, at_most: bool = False, **options: Unpack[Options]) -> int:
    """The number of paths of exactly T steps, of `at_most` T, or of `all` lengths. A limit raises `LimitError`."""
    result = decode_json(call("count", puzzle, {"all": all, "at_most": at_most, **options}))
    if not result.complete:
        raise LimitError(result.reason)
    # `int` refuses a text of more than 4,300 digits.
    return int(Decimal(result.count))


@taking(Options)
def paths(puzzle: Source, limit: int, **options: Unpack[Options]) -> Paths:
    """Up to `limit` paths of exactly T steps. With a limit of 2, it tells whether there is exactly one."""
    result = Paths(decode_json(call("paths", puzzle, {"limit": limit, **options})))
    result["count"] = int(result.count)
    return result


@taking(Options)
def lengths(puzzle: Source, **options: Unpack[Options]) -> Lengths:
    """Every T for which there is a path. The puzzle's own T is ignored."""
    return Lengths(decode_json(call("lengths", puzzle, options)))


@taking(Options)
def longest(puzzle: Source, **options: Unpack[Options]) -> Longest:
    """The greatest T for which there is a path, and such a path. The puzzle's own T is ignored."""
    source = as_bytes(puzzle)
    return drawn(Longest, call("longest", source, options), source, options)
