"""How much a plain search works on a level. It shares nothing with tempter's ladder of deductions.

It extends one path from the start, and backs up where that breaks a clue, cannot reach the next
number in time, or leaves two dead ends. It tries every path, so the order of its moves does not matter.
"""

# Past this a level only counts as more than the median.
MOST_MOVES = 200_000


def moves(level):
    tiles = {(r, c): tile for r, row in enumerate(level["rows"], 1) for c, tile in enumerate(row, 1) if tile != "X"}
    fences = {frozenset(map(tuple, fence)) for fence in level.get("fences", [])}
    near = {(r, c): [to for to in ((r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1))
                     if to in tiles and {(r, c), to} not in fences] for r, c in tiles}
    ranks = {tuple(cell): rank for rank, cell in enumerate(level.get("order", []))}
    seconds = {(r, c): second for second, r, c in level.get("at", [])}
    due = [min(((t, cell) for cell, t in seconds.items() if t >= now), default=None) for now in range(len(tiles))]
    ways, taken, made = {cell: len(around) for cell, around in near.items()}, set(), 0

    def enter(cell, now, rank, end):
        """`end` is the cell on which the path must end, once that is known."""
        nonlocal made
        late = due[now] and abs(due[now][1][0] - cell[0]) + abs(due[now][1][1] - cell[1]) > due[now][0] - now
        if late or ranks.get(cell, rank) != rank or seconds.get(cell, now) != now or made >= MOST_MOVES:
            return
        made += 1
        taken.add(cell)
        onward = [to for to in near[cell] if to not in taken]
        for to in onward:
            ways[to] -= 1
        for to in onward if cell != end else []:
            ends = {other for other in onward if other != to and ways[other] < 2} | ({end} if end else set())
            if len(ends) < 2:
                enter(to, now + 1, rank + (cell in ranks), next(iter(ends), None))
        for to in onward:
            ways[to] += 1
        taken.remove(cell)

    door = next((cell for cell, tile in tiles.items() if tile == "D"), None)
    for start in [cell for cell, tile in tiles.items() if tile == "S"] or tiles:
        enter(start, 0, 0, door)
    return made
