"""Python's own forms of a puzzle, as the text that the library reads. NumPy and networkx are known by their methods alone."""

import json
import numbers
import os
import pathlib
from collections.abc import Hashable, Iterable, Mapping, Sequence
from typing import Any, NamedTuple, Protocol, SupportsIndex, runtime_checkable


@runtime_checkable
class Array(Protocol):
    """A NumPy array."""

    def tolist(self) -> Any: ...


@runtime_checkable
class Graph(Protocol):
    """A networkx graph."""

    @property
    def nodes(self) -> Any: ...
    @property
    def edges(self) -> Any: ...
    def is_directed(self) -> bool: ...


Source = Mapping[str, Any] | str | bytes | os.PathLike[str] | Sequence[Any] | Array | Graph
"""A dict in the JSON form, any text that the command reads, the `pathlib.Path` of such a file, rows, or a graph."""

Name = int | str
"""What the library calls a node."""


def _plain(value: object) -> object:
    """What JSON lacks, such as a NumPy integer or a generator, as what it has."""
    if isinstance(value, Mapping):
        return dict(value)
    if isinstance(value, Iterable):
        return list(value)
    if isinstance(value, SupportsIndex):
        return value.__index__()
    raise TypeError(f"{type(value).__name__} is no part of a puzzle or an option")


encode = json.JSONEncoder(default=_plain, allow_nan=False).encode


def _cells(value: Any) -> object:
    """Rows as nested lists. True and False are 1 and 0, and NaN is a missing value."""
    value = value.tolist() if hasattr(value, "tolist") else value
    if isinstance(value, list | tuple):
        return [_cells(item) for item in value]
    if isinstance(value, bytes):
        return value.decode()
    return int(value) if isinstance(value, bool) else None if value != value else value  # noqa: PLR0124


def _name(node: Any) -> Name:
    """Whole numbers from 0 and strings are names already. Any other node goes by its text."""
    return int(node) if isinstance(node, numbers.Integral) and 0 <= int(node) < 2**64 else str(node)


def _names(nodes: Iterable[Hashable]) -> dict[Hashable, Name]:
    names: dict[Hashable, Name] = {node: node for node in nodes if isinstance(node, str)}
    taken = set(names.values())
    for node in nodes:
        if node not in names:
            name = _name(node)
            # Two nodes with one text, such as -1 and "-1", must stay two.
            while name in taken:
                name = f"{name}'"
            names[node] = name
            taken.add(name)
    return names


class Given(NamedTuple):
    """A puzzle as the library reads it."""

    text: bytes
    names: Mapping[Hashable, Name] = {}
    """For a networkx graph, the name of each of its nodes."""

    def named(self, options: Mapping[str, Any]) -> dict[str, Any]:
        """The options, with a name for each of the graph's own nodes."""

        def name(node: Any) -> Name:
            node = tuple(node) if isinstance(node, list) else node
            return self.names[node] if node in self.names else _name(node)

        named = dict(options)
        for key in ("start", "door", "path"):
            if self.names and named.get(key) is not None:
                named[key] = [name(node) for node in named[key]] if key == "path" else name(named[key])
        return named

    def nodes(self) -> dict[Name, Hashable]:
        return {name: node for node, name in self.names.items()}

    def restore(self, result: dict[str, Any]) -> None:
        """Puts the graph's own nodes in place of the names in a result."""
        nodes = self.nodes()

        def own(value: Any) -> Any:
            return [own(item) for item in value] if isinstance(value, list) else nodes[value]

        for key in ("path", "paths", "starts"):
            if nodes and result.get(key) is not None:
                result[key] = own(result[key])


def given(source: Source) -> Given:
    if isinstance(source, Given):
        return source
    if isinstance(source, str):
        return Given(source.encode())
    if isinstance(source, bytes):
        return Given(source)
    if isinstance(source, Mapping):
        return Given(encode({key: value for key, value in source.items() if value is not None}).encode())
    if isinstance(source, os.PathLike):
        return Given(pathlib.Path(source).read_bytes())
    if isinstance(source, list | tuple | Array):
        return Given(json.dumps(_cells(source), ensure_ascii=False, default=_plain).encode())
    if not isinstance(source, Graph):
        raise TypeError(f"a puzzle is a dict, a text, a path, an array, a list of rows or a graph, not {type(source).__name__}")
    if source.is_directed():
        raise ValueError("a directed graph is not read, as edges have no direction here: to drop it, pass graph.to_undirected()")
    names = _names(source.nodes)
    edges = [(names[one], names[other]) for one, other in source.edges()]
    return Given(encode({"edges": edges, "nodes": names.values()}).encode(), names)
