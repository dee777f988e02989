"""The way into the native module, and the options that most functions share."""

from __future__ import annotations

import json
import os
import pathlib
from collections.abc import Iterable, Mapping
from typing import Any, Literal, SupportsIndex, TypedDict

from . import _native

Source = Mapping[str, Any] | str | bytes | os.PathLike[str]
"""A dict in the JSON form, any text that the command reads, or the `pathlib.Path` of such a file."""

# stubtest takes an alias of one `Literal` with several values for a fault.
Difficulty = Literal["easy"] | Literal["medium"] | Literal["hard"]  # noqa: PYI030
Game = Literal["zip"] | Literal["numbrix"] | Literal["stroke"]  # noqa: PYI030


class Limits(TypedDict, total=False):
    """What a call may take."""

    timeout: float | None
    """Seconds. There is no limit by default."""
    memory: str | float
    """Such as "500MB"; a number is megabytes. The default is 2 GB. It counts this call alone."""
    jobs: int
    """The threads for one hard case or one pack. The default is 1."""


class Reading(TypedDict, total=False):
    """How to read the input."""

    steps: int | None
    fill: bool
    start: tuple[int, int] | None
    door: tuple[int, int] | None
    rules: Game | None
    legend: str | None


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


def _plain(value: object) -> object:
    """What JSON lacks, such as a NumPy integer or a generator, as what it has."""
    if isinstance(value, Mapping):
        return dict(value)
    if isinstance(value, Iterable):
        return list(value)
    if isinstance(value, SupportsIndex):
        return value.__index__()
    raise TypeError(f"{type(value).__name__} is no part of a puzzle or an option")


_encode = json.JSONEncoder(default=_plain, allow_nan=False).encode


def as_bytes(source: Source) -> bytes:
    if isinstance(source, str):
        return source.encode()
    if isinstance(source, bytes):
        return source
    if isinstance(source, Mapping):
        return _encode(source).encode()
    if isinstance(source, os.PathLike):
        return pathlib.Path(source).read_bytes()
    raise TypeError(f"a puzzle is a dict, a text or a path, not {type(source).__name__}")


def call(name: str, source: Source, options: Mapping[str, object]) -> str:
    return _native.call(name, as_bytes(source), _encode(options))
