"""The rules of docs/puzzles.md as code: a checker, and an exhaustive search for small puzzles."""
import json
from collections.abc import Iterator
from itertools import pairwise
from typing import Any

Cell = tuple[int, int]


class Puzzle:
    def __init__(self, data: dict[str, Any]) -> None:
        marks = {(r, c): ch for r, row in enumerate(data["rows"], 1) for c, ch in enumerate(row, 1) if ch != "X"}
        self.cells = set(marks)
        self.doors = {v for v, ch in marks.items() if ch == "D"}
        self.starts = {v for v, ch in marks.items() if ch == "S"} or self.cells - self.doors
        self.steps: int = len(self.cells - self.doors) - 1 + bool(self.doors) if data.get("fill") else data["steps"]
        self.order = [(r, c) for r, c in data.get("order", [])]
        self.at = [(t, (r, c)) for t, r, c in data.get("at", [])]
        self.required = {(r, c) for r, c in data.get("visit", [])} | set(self.order) | {v for _, v in self.at}
        fences = {frozenset(map(tuple, pair)) for pair in data.get("fences", [])}
        self.near = {
            (r, c): [w for w in ((r - 1, c), (r, c - 1), (r, c + 1), (r + 1, c))
                     if w in self.cells and frozenset(((r, c), w)) not in fences]
            for r, c in sorted(self.cells)
        }

    def is_solved_by(self, path: list[Cell]) -> bool:
        return (
            len(set(path)) == len(path) == self.steps + 1
            and path[0] in self.starts
            and all(b in self.near.get(a, []) for a, b in pairwise(path))
            and not self.doors & set(path[:-1])
            and (not self.doors or path[-1] in self.doors)
            and self.required <= set(path)
            and [v for v in path if v in self.order] == self.order
            and all(t < len(path) and path[t] == v for t, v in self.at)
        )

    def solutions(self) -> Iterator[list[Cell]]:
        stack = [[v] for v in self.starts]
        while stack:
            path = stack.pop()
            if len(path) <= self.steps:
                stack += [[*path, w] for w in self.near[path[-1]] if w not in path]
            elif self.is_solved_by(path):
                yield path


def read(text: str) -> list[Puzzle]:
    return [Puzzle(json.loads(line)) for line in text.splitlines() if line.strip()]
