"""Fresh mazes of the eight families of `unfiltered`. Only a maze with no path at all is drawn again."""
import itertools
import random
import subprocess

GENERATED = ["scattered --density 0.05", "scattered --density 0.15", "scattered --density 0.27",
             "rooms", "corridors", "cave"]
CORNER_WALLS = [0.3, 0.4]


def case_text(rows, steps):
    return f"{len(rows)} {len(rows[0])} {steps}\n" + "\n".join(rows) + "\n"


def generated(tempter, side, family, seed):
    command = f"gen --cases 1 --size {side}x{side} --kind parity --seed {seed} --family {family}"
    lines = subprocess.check_output([tempter, *command.split()], text=True).splitlines()
    return "\n".join(lines[:side + 1]) + "\n"


def corner_to_corner(side, walls, seed):
    rng = random.Random(seed)
    cells = ["X" if rng.random() < walls else "." for _ in range(side * side)]
    cells[0], cells[-1] = "S", "D"
    return case_text(["".join(cells[at:at + side]) for at in range(0, len(cells), side)], 1)


def has_path(maze):
    rows = maze.splitlines()[1:]
    free = {(r, c): cell for r, row in enumerate(rows) for c, cell in enumerate(row) if cell != "X"}
    stack = [at for at, cell in free.items() if cell == "S"]
    while stack:
        r, c = stack.pop()
        for at in ((r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)):
            if at in free and free.pop(at):
                stack.append(at)
    return "D" not in free.values()


def mazes(tempter, side, each):
    makers = [lambda seed, family=family: generated(tempter, side, family, seed) for family in GENERATED]
    makers += [lambda seed, walls=walls: corner_to_corner(side, walls, seed) for walls in CORNER_WALLS]
    seeds = itertools.count(1000)
    return "".join(next(filter(has_path, map(make, seeds))) for make in makers for _ in range(each))
