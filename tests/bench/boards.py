"""The benchmark's sections on other boards and on graphs."""
import csv
import itertools
import json
import math
import random
import sys

from harness import (
    HERE,
    TEMPTER,
    ask_cpsat,
    ask_tempter,
    finished,
    require,
    run,
    run_peer,
    table,
    total,
)
from sections import saved

sys.path.insert(0, str(HERE / "peers"))
from puzzles import Puzzle


def open_board(side, **rules):
    return {"rows": ["." * side] * side, "fill": True, **rules}


def small_board(side, rules, dice):
    """With 15% walls, and unless it is for a loop, from corner to corner."""
    cells = ["X" if dice.random() < 0.15 else "." for _ in range(side * side)]
    if "loop" not in rules:
        cells[0], cells[-1] = "S", "D"
    return {"rows": ["".join(cells[at:at + side]) for at in range(0, len(cells), side)], **rules}


def boards(args):
    rows = []
    for adjacency, side in (("knight", 8), ("knight", 50), ("knight", 100), ("king", 100), ("sides", 100)):
        board = open_board(side, adjacency=adjacency, loop=True)
        (case,) = ask_tempter("solve", saved("board.json", [json.dumps(board)]), args.limit)
        require(case["path"] is None or Puzzle(board).is_solved_by(case["path"]), f"the tour of {side}x{side}")
        rows.append([f"`{adjacency}`", f"{side}x{side}", case["answer"], f"{case['seconds']:.3f} s"])
    table("Closed tours", ["moves", "board", "answer", "time"], rows)

    across = {"rows": ["S.....", *["......"] * 4, ".....D"], "adjacency": "king"}
    rows = []
    for name, board, flags, term in (
            ("open knight's tours of 5x5", open_board(5, adjacency="knight"), [], 1728),
            ("closed knight's tours of 6x6", open_board(6, adjacency="knight", loop=True), [], 9862),
            ("loops that fill 10x10", open_board(10, loop=True), [], 467260456608),
            ("all loops on 7x7", open_board(7, loop=True), ["--all"], 487150371),
            ("a king's paths across 6x6", across, ["--all"], 22132498074021)):
        count, seconds = run([TEMPTER, "count", *flags, "--jobs", "1"], saved("board.json", [json.dumps(board)]))
        require(int(count) == term, name)
        rows.append([name, f"{term:,}", f"{seconds:.2f} s"])
    table("Counts on other boards", ["what", "count", "time"], rows)

    dice, rows = random.Random(2026), []
    for kind, rules in (("loops by four moves", {"loop": True}), ("kings", {"adjacency": "king"}), ("knights", {"adjacency": "knight"})):
        puzzles = [small_board(side, rules, dice) for side in (4, 5, 6, 7) * 10]
        found = ask_tempter("longest", saved("small.jsonl", map(json.dumps, puzzles)), args.limit)
        source = saved("small.jsonl", (json.dumps({**puzzle, "steps": (case["at_least"] or 0) + more})
                                       for puzzle, case in zip(puzzles, found, strict=True) for more in (0, 2)))
        runs = [[(case["answer"], case["seconds"]) for case in ask_tempter("solve", source, args.limit, "--engine", engine)]
                for engine in ("auto", "time")]
        require(all(a == b or "UNKNOWN" in (a, b) for (a, _), (b, _) in zip(*runs, strict=True)), kind)
        rows.append([kind, *(f"{total(it, args.limit):.3f} s" for it in runs)])
    table("Small boards", ["80 cases", "default", "`--engine time`"], rows)

    rows = []
    for source in (args.outside / name for name in ("hidato.jsonl", "loops.jsonl") if args.outside):
        ours = ask_tempter("count", source, args.limit, "--limit", "2")
        ours = [("UNKNOWN" if case["reason"] else case["count"], case["seconds"]) for case in ours]
        theirs = ask_cpsat(source, args.limit)
        require(all(a == b or "UNKNOWN" in (a, b) for (a, _), (b, _) in zip(ours, theirs, strict=True)), source.name)
        rows.append([f"`{source.stem}`", *(f"{total(r, args.limit):.3f} s ({len(finished(r))})" for r in (ours, theirs)),
                     f"{total(theirs, args.limit) / total(ours, args.limit):.0f}x"])
    table("Published levels, counted up to two", ["set", "tempter (counted)", "CP-SAT (counted)", "ratio"], rows)


def records(args):
    """The published sets of graphs, each in a folder of --outside."""
    if not args.outside:
        print("\nThe section `records` needs --outside.")
        return
    rows = []
    for name in ("tsplib", "fhcp", "icgca"):
        results = []
        for source in sorted((args.outside / name).glob("*.[hc][co][pl]")):
            if name == "icgca":
                (case,) = ask_tempter("count", source, args.limit, "--at-most")
                with (source.parent / "index.tsv").open() as index:
                    known = next(row[1] for row in csv.reader(index, delimiter="\t") if source.name.startswith(row[0]))
                require(not known or case["count"] in (known, None), source.name)
                results.append((case["count"] or "UNKNOWN", case["seconds"]))
            else:
                (case,) = ask_tempter("solve", source, args.limit)
                require(case["answer"] != "NO", source.name)
                results.append((case["answer"], case["seconds"]))
            print(source.stem, *results[-1], file=sys.stderr)
        done = finished(results)
        rows.append([f"`{name}`", f"{len(done)} of {len(results)}", sum(it <= 1 for it in done), f"{max(done, default=0):.2f} s"])
    table("Published graphs", ["set", "solved", "within 1 s", "slowest solved"], rows)


def cubic(nodes, dice):
    while True:
        stubs = dice.sample(list(range(nodes)) * 3, 3 * nodes)
        edges = {tuple(sorted(pair)) for pair in zip(stubs[::2], stubs[1::2], strict=True) if pair[0] != pair[1]}
        if len(edges) == 3 * nodes // 2:
            return edges


def planar(nodes, dice):
    """A grid with a diagonal in each square, of whose edges 60% are kept."""
    side = math.isqrt(nodes)
    edges = set()
    for row, column in itertools.product(range(side - 1), repeat=2):
        a, b, c, d = (side * (row + down) + column + right for down in (0, 1) for right in (0, 1))
        edges |= {(a, b), (a, c), (b, d), (c, d), dice.choice([(a, d), (b, c)])}
    return {edge for edge in sorted(edges) if dice.random() < 0.6}


def sparse(nodes, dice, edges_per_node=2):
    """With its edges at random."""
    return {tuple(sorted(dice.sample(range(nodes), 2))) for _ in range(edges_per_node * nodes)}


def with_far_ends(edges):
    """A node of the greatest degree is the start, and one of the farthest from it the door."""
    near = Puzzle({"edges": sorted(edges), "steps": 0}).near
    reached = [max(near, key=lambda v: len(near[v]))]
    seen = set(reached)
    for v in reached:
        reached += [w for w in near[v] if w not in seen]
        seen.update(near[v])
    return json.dumps({"edges": sorted(edge for edge in edges if edge[0] in seen), "start": reached[0], "doors": reached[-1:]})


def graphs(args):
    dice, rows = random.Random(2026), []
    for family, nodes in itertools.product((cubic, planar, sparse), (100, 500, 2000)):
        source = saved("graphs.jsonl", (with_far_ends(family(nodes, dice)) for _ in range(2)))
        found = ask_tempter("longest", source, args.limit)
        results = [[(str(case["longest"] or "UNKNOWN"), case["seconds"]) for case in found],
                   *(run_peer(script, source, str(args.limit)) for script in ("longest_cpsat.py", "longest_mip.py"))]
        for case, *said in zip(found, *results, strict=True):
            require(all(it == "UNKNOWN" or case["at_least"] <= int(it) <= case["at_most"] for it, _ in said), family.__name__)
        gap = max(1 - case["at_least"] / case["at_most"] for case in found)
        rows.append([family.__name__, nodes, f"{gap:.1%}", *(f"{total(r, args.limit):.2f} s ({len(finished(r))})" for r in results)])
    table("Longest paths in two random graphs of each kind",
          ["kind", "nodes", "widest gap", "tempter (settled)", "CP-SAT (settled)", "HiGHS (settled)"], rows)
