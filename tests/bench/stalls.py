"""The benchmark's sections on the families that come nearest to a limit: braids, rooms and middling Numbrix."""
import json
import random

import families
import sparse
from harness import (
    DATA,
    TEMPTER,
    ask_cpsat,
    ask_tempter,
    finished,
    require,
    run_peer,
    table,
    total,
)
from sections import saved


def braid(side, loops, dice):
    """A depth-first maze, with this share of a loop for each of its cells."""
    cells = {(r, c) for r in range(2, side, 2) for c in range(2, side, 2)}
    free, stack = {(2, 2)}, [(2, 2)]
    while stack:
        r, c = stack[-1]
        onward = [it for it in ((r - 2, c), (r + 2, c), (r, c - 2), (r, c + 2)) if it in cells and it not in free]
        if onward:
            stack.append(dice.choice(onward))
            free |= {stack[-1], ((r + stack[-1][0]) // 2, (c + stack[-1][1]) // 2)}
        else:
            stack.pop()
    walls = [(r, c) for r in range(2, side) for c in range(2, side) if (r + c) % 2 and (r, c) not in free]
    free.update(dice.sample(walls, round(loops * len(cells))))
    marks = {(r, c): "X" for r in range(1, side + 1) for c in range(1, side + 1) if (r, c) not in free}
    return sparse.puzzle("braid", (side, side), marks | {(2, 2): "S", (side - 1, side - 1): "D"})


def gaps(found):
    return sorted(1 - case["at_least"] / case["at_most"] for case in found)


def braids(args):
    dice, rows = random.Random(2026), []
    fresh = [braid(side, loops, dice) for side in (61, 81, 101, 121, 161, 201) for loops in (0.05, 0.1)]
    for name, source in (("`braids`", DATA / "braids.jsonl"), ("fresh", saved("braids.jsonl", fresh))):
        found = ask_tempter("longest", source, args.limit)
        ours = [(str(case["longest"] or "UNKNOWN"), case["seconds"]) for case in found]
        theirs = run_peer("longest_mip.py", source, str(args.limit))
        for case, (said, _) in zip(found, theirs, strict=True):
            require(said == "UNKNOWN" or case["at_least"] <= int(said) <= case["at_most"], name)
        rows.append([name, f"{max(seconds for _, seconds in ours[:8]):.2f} s", f"{gaps(found)[-1]:.1%}",
                     *(f"{total(r, args.limit):.1f} s ({len(finished(r))})" for r in (ours, theirs))])
    table("Mazes with loops", ["12 mazes", "slowest to 121x121", "widest gap", "tempter (settled)", "HiGHS (settled)"], rows)


def rooms(args):
    source = saved("rooms.in", (families.generated(TEMPTER, 100, "rooms", seed).rstrip() for seed in range(2000, 2024)))
    found = gaps(ask_tempter("longest", source, args.limit))
    table("Rooms at 100x100", ["mazes", "settled", "gap within 1%", "median gap", "widest gap"],
          [[len(found), found.count(0), sum(gap <= 0.01 for gap in found), f"{found[len(found) // 2]:.1%}", f"{found[-1]:.1%}"]])


def middling(args):
    dice, rows = random.Random(2026), []
    fresh = [sparse.numbrix(side, int(side * per_row), dice) for side in (15, 20, 25) for per_row in (1, 1.5, 2, 3) * 2]
    for name, source in (("`middling`", DATA / "middling.jsonl"), ("fresh", saved("middling.jsonl", fresh))):
        ours = [(case["answer"], case["seconds"]) for case in ask_tempter("solve", source, args.limit)]
        require(all(answer != "NO" for answer, _ in ours), name)
        small = saved("small.jsonl", (line for line in source.read_text().splitlines() if len(json.loads(line)["rows"]) == 15))
        done, peer = finished(ours), ask_cpsat(small, args.limit, "1")
        rows.append([name, len(done), sum(it <= 1 for it in done), f"{max(done):.2f} s",
                     *(f"{total(r, args.limit):.2f} s ({len(finished(r))})" for r in (ours[:len(peer)], peer))])
    table("Middling Numbrix", ["24 puzzles", "solved", "within 1 s", "slowest", "the 8 of 15x15 (solved)", "CP-SAT on those"], rows)
