"""The rules of docs/puzzles.md and docs/graphs.md as code: a checker of paths."""
import json
from collections.abc import Hashable
from itertools import pairwise
from typing import Any

Node = Hashable
SIDES = [(0, 1), (1, 0)]
OFFSETS = {"sides": SIDES, "king": [*SIDES, (1, 1), (1, -1)], "knight": [(1, 2), (1, -2), (2, 1), (2, -1)]}


def node(value: Any) -> Node:
    """A cell is a list in JSON, and a graph's node a number or a string."""
    return tuple(value) if isinstance(value, list) else value


def edge(pair: Any) -> frozenset[Node]:
    return frozenset(map(node, pair))


class Puzzle:
    def __init__(self, data: dict[str, Any]) -> None:
        self.nodes: set[Node]
        self.doors: set[Node]
        if "rows" in data:
            marks = {(r, c): ch for r, row in enumerate(data["rows"], 1) for c, ch in enumerate(row, 1) if ch != "X"}
            pairs = (((r, c), (r + dr, c + dc)) for r, c in marks for dr, dc in OFFSETS[data.get("adjacency", "sides")])
            self.edges = {edge(pair) for pair in pairs if pair[1] in marks} - set(map(edge, data.get("fences", [])))
            self.nodes, self.doors = set(marks), {v for v, ch in marks.items() if ch == "D"}
            self.start: Node = next((v for v, ch in marks.items() if ch == "S"), None)
            self.at = [(t, node(cell)) for t, *cell in data.get("at", [])]
        else:
            self.edges = {e for e in map(edge, data["edges"]) if len(e) == 2}
            self.nodes = {v for pair in data["edges"] for v in pair} | set(data.get("nodes", []))
            self.start, self.doors, self.at = data.get("start"), set(data.get("doors", [])), data.get("at", [])
        self.is_loop = bool(data.get("loop"))
        self.starts = self.nodes - self.doors if self.start is None else {self.start}
        filling = len(self.nodes - self.doors) - 1 + bool(self.doors) + self.is_loop
        self.steps: int = filling if data.get("fill") else data["steps"]
        self.order = list(map(node, data.get("order", [])))
        self.required = set(map(node, data.get("visit", []))) | set(self.order)
        self.links = set(map(edge, data.get("links", [])))
        self.near: dict[Node, list[Node]] = {v: [] for v in sorted(self.nodes)}
        for u, v in sorted(map(sorted, self.edges)):
            self.near[u].append(v)
            self.near[v].append(u)

    def is_solved_by(self, listed: list[Any]) -> bool:
        """`listed` is the `path` of a result."""
        path = list(map(node, listed))
        taken = set(map(edge, pairwise(path)))
        return (
            len(path) == self.steps + 1
            and len(set(path)) == len(path) - self.is_loop
            and (not self.is_loop or (self.steps >= 3 and path[0] == path[-1]))
            and path[0] in self.starts
            and self.links <= taken <= self.edges
            and not self.doors & set(path[:-1])
            and (not self.doors or path[-1] in self.doors)
            and self.required <= set(path)
            and [v for v in path if v in self.order] == self.order
            and all(t < len(path) and path[t] == v for t, v in self.at)
        )


def read(text: str) -> list[Puzzle]:
    return [Puzzle({"steps": 0} | json.loads(line)) for line in text.splitlines() if line.strip()]
