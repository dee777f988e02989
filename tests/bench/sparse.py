"""Fresh puzzles with few clues or short paths, of the same families as the sets `loose` and `short`."""
import itertools
import json
import random

Cell = tuple[int, int]


def around(cell: Cell) -> list[Cell]:
    row, column = cell
    return [(row - 1, column), (row + 1, column), (row, column - 1), (row, column + 1)]


def filling_path(side: int, dice: random.Random) -> list[Cell]:
    """A serpentine, mixed by backbite moves."""
    path = [(r, c if r % 2 else side + 1 - c) for r in range(1, side + 1) for c in range(1, side + 1)]
    for _ in range(4 * side**3):
        if dice.random() < 0.5:
            path.reverse()
        bitten = dice.choice(around(path[0]))
        if all(1 <= line <= side for line in bitten):
            index = path.index(bitten)
            path[:index] = path[index - 1::-1]
    return path


def winding_path(free: set[Cell], steps: int, dice: random.Random) -> list[Cell]:
    """The first branch of a random depth-first tree that gets this long, or else the longest in some tries."""
    best: list[Cell] = []
    for _ in range(20):
        path = [dice.choice(sorted(free))]
        seen = set(path)
        while path and len(best) <= steps:
            if onward := [cell for cell in around(path[-1]) if cell in free and cell not in seen]:
                path.append(dice.choice(onward))
                seen.add(path[-1])
                best = list(path) if len(path) > len(best) else best
            else:
                path.pop()
    return best


def puzzle(name: str, size: Cell, marks: dict[Cell, str], **rules: object) -> str:
    rows = ["".join(marks.get((r, c), ".") for c in range(1, size[1] + 1)) for r in range(1, size[0] + 1)]
    return json.dumps({"name": f"{name} {size[0]}x{size[1]}", "rows": rows, **rules})


def timed(path: list[Cell], seconds: list[int]) -> list[list[int]]:
    return [[second, *path[second]] for second in sorted(seconds)]


def numbrix(side: int, numbers: int, dice: random.Random) -> str:
    path = filling_path(side, dice)
    return puzzle(f"{numbers} numbers", (side, side), {}, fill=True, at=timed(path, dice.sample(range(side**2), numbers)))


def planted(name: str, size: Cell, walls: float, steps: int, clues: dict[str, int], dice: random.Random) -> str:
    cells = [(r, c) for r in range(1, size[0] + 1) for c in range(1, size[1] + 1)]
    marks = {cell: "X" for cell in cells if dice.random() < walls}
    path = winding_path(set(cells) - set(marks), steps, dice)
    ends = [(path[0], "S"), (path[-1], "D")]
    marks.update(dice.sample(ends, dice.randint(1, 2)) if "fences" in clues else ends)
    links = {frozenset(pair) for pair in itertools.pairwise(path)}
    pairs = [(a, b) for a in cells for b in around(a)[1::2] if b[0] <= size[0] and b[1] <= size[1]]
    unused = [pair for pair in pairs if frozenset(pair) not in links and "X" not in map(marks.get, pair)]
    seconds = {kind: sorted(dice.sample(range(1, len(path) - 1), clues.get(kind, 0))) for kind in ("at", "order", "visit")}
    return puzzle(name, size, marks, steps=len(path) - 1, at=timed(path, seconds["at"]),
                  order=[path[t] for t in seconds["order"]], visit=[path[t] for t in seconds["visit"]],
                  fences=dice.sample(unused, clues.get("fences", 0)))


def crossing(side: int, dice: random.Random) -> str:
    """Along the border come the start, the second waypoint, the first and the door."""
    lines = range(1, side)
    border = [(1, i) for i in lines] + [(i, side) for i in lines]
    border += [(side + 1 - r, side + 1 - c) for r, c in border]
    start, second, first, door = (border[i] for i in sorted(dice.sample(range(len(border)), 4)))
    steps = side**2 * 3 // 4
    steps += (steps + sum(start) + sum(door)) % 2
    return puzzle("crossing", (side, side), {start: "S", door: "D"}, steps=steps, order=[first, second])


def puzzles(seed: int) -> list[tuple[str, str]]:
    dice, found = random.Random(seed), []
    for side in (9, 11, 13, 16, 20):
        path, size, last = filling_path(side, dice), (side, side), side**2 - 1
        found += [puzzle("last number", size, {}, fill=True, at=timed(path, [last])),
                  puzzle("first and last number", size, {}, fill=True, at=timed(path, [0, last])),
                  numbrix(side, 1, dice), numbrix(side, 3, dice)]
        for count in (2, 6):
            path = filling_path(side, dice)
            order = [path[t] for t in sorted(dice.sample(range(1, last), count))]
            found.append(puzzle(f"{count} waypoints", size, {path[0]: "S", path[-1]: "D"}, fill=True, order=order))
    for side, steps in ((20, 160), (40, 320), (70, 560), (100, 800)):
        found += [planted("timed", (side, side), walls, steps, {"at": dice.randint(1, 4)}, dice) for walls in (0, 0.15)]
        found.append(planted("visits", (side, side), 0.2, steps, {"visit": 20}, dice))
    for _ in range(12):
        size, clues = (dice.randint(12, 24), dice.randint(12, 24)), {"fences": 15, "order": 4, "at": dice.randint(1, 2)}
        found.append(planted("mixed", size, dice.uniform(0, 0.2), int(size[0] * size[1] * dice.uniform(0.3, 0.6)), clues, dice))
    return [(it, "YES") for it in found] + [(crossing(side, dice), "NO") for side in (8, 8, 10, 12, 16, 20)]


def corner_to_corner(side: int, dice: random.Random, fences: int = 0, walls: float = 0, **rules: object) -> str:
    cells = [(r, c) for r in range(1, side + 1) for c in range(1, side + 1)]
    marks = dict.fromkeys(dice.sample(cells[2:-2], round(walls * side**2)), "X") | {cells[0]: "S", cells[-1]: "D"}
    pairs = [(a, b) for a in cells for b in around(a)[1::2] if max(b) <= side]
    return puzzle("grid", (side, side), marks, fences=dice.sample(pairs, fences), **rules)


def short_paths(seed: int) -> list[str]:
    """Of the same kinds as the set `short`."""
    dice, found = random.Random(seed), []
    for kind in ["", "at", "visit", "order", "doors", "anywhere"] * 3:
        side, steps = dice.randint(25, 70), dice.randint(10, 12)
        cells = [(r, c) for r in range(1, side + 1) for c in range(1, side + 1)]
        path = [(side // 2, side // 2)]
        while len(path) < 9:
            path.append(dice.choice(around(path[-1])[1::2]))
        marks = {cell: "X" for cell in cells if dice.random() < 0.04 and cell not in path}
        if kind == "doors":
            marks |= {(path[0][0] + dice.randint(-5, 5), path[0][1] + dice.randint(-5, 5)): "D" for _ in range(10)}
        marks |= {} if kind == "anywhere" else {path[0]: "S"}
        clues = {"at": timed(path, [6]), "visit": [path[4]], "order": [path[3], path[6]]}
        rules = {kind: clues[kind]} if kind in clues else {}
        found.append(puzzle("short", (side, side), marks, steps=3 if kind == "anywhere" else steps, **rules))
    return found + [corner_to_corner(side, dice, steps=2 * side - 2 + more) for side, more in ((15, 8), (18, 4), (20, 4), (23, 2))]
