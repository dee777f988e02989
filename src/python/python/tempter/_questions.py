"""The questions about a puzzle's paths."""

from decimal import Decimal
from typing import Unpack

from ._calling import Counting, Options, Sampling, Solving, call, taking
from ._inputs import Source, given
from ._native import LimitError
from ._results import CountsByCell, Judgement, Lengths, Longest, Outcome, Paths, Result, Samples, asked, decode_json


@taking(Solving)
def solve(puzzle: Source, **options: Unpack[Solving]) -> Outcome:
    """Decides whether a path of exactly T steps exists. A limit gives the answer UNKNOWN.

    `engine`, `no_filter`, `plain` and `amo` choose the method. For a NO of a puzzle with clues it also looks for
    a `conflict` among them, unless `no_conflict`.
    """
    return asked(Outcome, "solve", puzzle, options)


@taking(Options)
def verify(puzzles: Source, answers: str, **options: Unpack[Options]) -> Judgement:
    """Judges a line for each case, in the form of `--path`, as `tempter check` does. `timeout` is for each NO."""
    return asked(Judgement, "verify", puzzles, {"answers": answers, **options})


def _completed(text: str) -> Result:
    result: Result = decode_json(text)
    if not result.complete:
        raise LimitError(result.reason)
    return result


def _int(digits: str) -> int:
    """`int` alone refuses a text of more than 4,300 digits."""
    return int(Decimal(digits))


@taking(Counting)
def count(puzzle: Source, **options: Unpack[Counting]) -> int:
    """The number of paths of exactly T steps, of `at_most` T, or of `all` lengths. A limit raises `LimitError`."""
    return _int(_completed(call("total", puzzle, options)).count)


@taking(Counting)
def count_by_length(puzzle: Source, **options: Unpack[Counting]) -> dict[int, int]:
    """The number of paths for each length that has any, or with `at_most` for those up to T. A limit raises `LimitError`."""
    result = _completed(call("count", puzzle, {**options, "all": options.get("all") or not options.get("at_most")}))
    return {int(steps): _int(paths) for steps, paths in result.by_length.items()}


@taking(Counting)
def count_by_cell(puzzle: Source, **options: Unpack[Counting]) -> CountsByCell:
    """How many of the paths that `count` counts take each cell or node. A limit raises `LimitError`."""
    source = given(puzzle)
    result = asked(CountsByCell, "count", source, {**options, "by_cell": True})
    if not result.complete:
        raise LimitError(result.reason)
    result["count"], counts = _int(result["count"]), result["by_cell"]
    reading = {key: value for key, value in options.items() if key in Options.__annotations__}
    if "edges" in decode_json(decode_json(call("read", source, reading)).puzzles[0]):
        nodes = source.nodes()
        result["by_cell"] = {nodes.get(name, name): _int(paths) for name, paths in counts}
    else:
        result["by_cell"] = [[_int(paths) for paths in row] for row in counts]
    return result


@taking(Sampling)
def sample(puzzle: Source, count: int = 1, **options: Unpack[Sampling]) -> Samples:
    """`count` paths of exactly T steps, each drawn with the same probability. A limit raises `LimitError`."""
    result = asked(Samples, "sample", puzzle, {"count": count, **options})
    if not result.complete:
        raise LimitError(result.reason)
    return result


@taking(Options)
def paths(puzzle: Source, limit: int, **options: Unpack[Options]) -> Paths:
    """Up to `limit` paths of exactly T steps. With a limit of 2, it tells whether there is exactly one."""
    result = asked(Paths, "paths", puzzle, {"limit": limit, **options})
    result["count"] = int(result.count)
    return result


@taking(Options)
def lengths(puzzle: Source, **options: Unpack[Options]) -> Lengths:
    """Every T for which there is a path. The puzzle's own T is ignored."""
    return Lengths(decode_json(call("lengths", puzzle, options)))


@taking(Options)
def longest(puzzle: Source, **options: Unpack[Options]) -> Longest:
    """The greatest T for which there is a path, and such a path. The puzzle's own T is ignored."""
    return asked(Longest, "longest", puzzle, options)
