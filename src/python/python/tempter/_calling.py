"""The way into the native module, and the options of its requests. The library checks them: they are listed for type checkers."""

import functools
import math
import os
import sys
import threading
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from typing import Literal, TypedDict, TypeVar

from . import _native
from ._inputs import Source, encode, given

Location = Sequence[int] | Hashable
"""A row and a column from 1, or a graph's node."""

# stubtest takes an alias of one `Literal` with several values for a fault.
Difficulty = Literal["easy"] | Literal["medium"] | Literal["hard"]  # noqa: PYI030
Game = Literal["zip"] | Literal["numbrix"] | Literal["stroke"] | Literal["hidato"]  # noqa: PYI030


class Limits(TypedDict, total=False):
    """What a call may take."""

    timeout: float | None
    """Seconds. There is no limit by default."""
    memory: str | float | None
    """Such as "500MB"; a number is megabytes. The default is 2 GB. It counts this call alone."""
    jobs: int | None
    """The threads for one hard case or one pack. The default is 1."""


class Reading(TypedDict, total=False):
    """How to read the input."""

    steps: int | None
    fill: bool
    start: Location | None
    door: Location | None
    adjacency: Literal["sides", "king", "knight"] | None
    loop: bool
    edges: bool
    rules: Game | None
    legend: str | None
    crop: str | None


class Options(Reading, Limits, total=False):
    """The options of every question about one puzzle."""

    case: int | None
    """Which of the input's cases, from 1."""


class Formula(Options, total=False):
    """The options that also choose a formula."""

    engine: Literal["auto", "time", "edge", "dfs"]
    no_filter: bool
    plain: bool
    amo: Literal["grouped", "pairwise", "sequential", "binary", "commander", "product"] | None


class Solving(Formula, total=False):
    no_conflict: bool


class Counting(Options, total=False):
    all: bool
    at_most: bool


class Sampling(Options, total=False):
    seed: int | None


class Naming(Options, total=False):
    numbered: bool


class Picture(Options, total=False):
    solved: bool
    path: Iterable[Location] | None
    title: str | None


class Style(Limits, total=False):
    difficulty: Difficulty | None
    score: str | tuple[int, int] | None
    symmetric: bool
    no_fences: bool
    seed: int | None


class Designing(Style, total=False):
    count: int
    crop: str | None


class Repairing(Options, Style, total=False):
    pass


class Generating(Limits, total=False):
    size: str | tuple[int, int] | None
    max_size: str | tuple[int, int] | None
    max_steps: int | None
    family: Literal["scattered", "rooms", "corridors", "cave"]
    density: float | None
    kind: Literal["feasible", "longest", "over", "gap", "parity", "hard", "heavy", "mixed"]
    seed: int | None


Answer = TypeVar("Answer")
Function = TypeVar("Function", bound=Callable[..., object])


def taking(options: type) -> Callable[[Function], Function]:
    """Names the options in a function's docstring, where `help` shows them."""

    def document(function: Function) -> Function:
        names = ", ".join(options.__annotations__)
        function.__doc__ = f"{(function.__doc__ or '').rstrip()}\n\n    It takes these flags as keywords: {names}."
        return function

    return document


def follow_main_thread() -> None:
    """Python tells only the main thread of Ctrl-C. Others stop while that one is handling it, or has ended by it."""
    main = threading.main_thread()
    handled: object = sys._current_exceptions().get(main.ident or 0)
    # Python 3.11 gives a triple. In a console, `last_value` may be from long ago.
    handled = handled[1] if isinstance(handled, tuple) else handled
    fatal = None if hasattr(sys, "ps1") else getattr(sys, "last_value", None)
    if threading.current_thread() is not main and any(isinstance(it, KeyboardInterrupt) for it in (handled, fatal)):
        raise KeyboardInterrupt


def ask(native: Callable[[bytes, str], Answer], source: Source, options: Mapping[str, object]) -> Answer:
    puzzle, is_endless = given(source), options.get("timeout") == math.inf
    try:
        return native(puzzle.text, encode(puzzle.named({**options, "timeout": None} if is_endless else options)))
    except ValueError as error:
        if os.path.isfile(puzzle.text):
            raise ValueError(f"{error}. A str is a puzzle's text: to read a file, pass a pathlib.Path") from None
        raise


def call(name: str, source: Source, options: Mapping[str, object]) -> str:
    return ask(functools.partial(_native.call, name), source, options)
