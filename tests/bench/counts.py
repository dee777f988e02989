"""The benchmark's sections on counts through timed cells, on samples and on counts by cell."""
import json
import random
import statistics
import subprocess

import sparse
from harness import (
    DATA,
    HERE,
    TEMPTER,
    WORK,
    ask_tempter,
    peak_megabytes,
    require,
    run,
    run_peer,
    table,
)
from sections import saved


def timed(args):
    peer, rows = WORK / "timed", []
    subprocess.run(["g++", "-O2", "-o", peer, HERE / "peers" / "timed.cpp"], check=True)
    board = saved("board.json", [json.dumps({"rows": ["SD......", *["........"] * 7], "fill": True})])
    paths = json.loads(run([TEMPTER, "sample", "--count", "16", "--seed", "2026", "--json"], board)[0])["paths"]
    fresh = [json.dumps({**json.loads(board.read_text()), "at": sparse.timed(path, [15, 31, 47])}) for path in paths]
    for name, source in (("`timed`", DATA / "timed.jsonl"), ("fresh", saved("timed.jsonl", fresh)),
                         ("`slow-count.json`", DATA / "slow-count.json")):
        cases = map(json.loads, source.read_text().splitlines())
        lines = saved("timed.in", (" ".join(map(str, [8, 8, *(n for clue in case["at"] for n in clue)])) for case in cases))
        runs = [(run([peer], lines), run([TEMPTER, "count", "--jobs", "1"], source)) for _ in range(5)]
        require(runs[0][0][0] == runs[0][1][0], name)
        medians = (statistics.median(seconds for _, seconds in column) for column in zip(*runs))
        slowest = max(case["seconds"] for case in ask_tempter("count", source, args.limit))
        rows.append([name, *(f"{seconds:.2f} s" for seconds in (*medians, slowest))])
    table("Counts through timed cells", ["set", "`timed.cpp`", "tempter", "its slowest case"], rows)


def shares(args):
    side, steps, samples = 11, 70, 1000
    source = saved("open.json", [sparse.corner_to_corner(side, random.Random(0), steps=steps)])
    questions = {"`count`": ["count"], f"`sample --count {samples}`": ["sample", "--count", str(samples), "--seed", "1"],
                 "`count --by-cell`": ["count", "--by-cell"]}
    commands = [[TEMPTER, *words, "--json", "--jobs", "1"] for words in questions.values()]
    runs = list(zip(*([run(command, source) for command in commands] for _ in range(7))))
    ours = [statistics.median(seconds for _, seconds in column) for column in runs]
    count, drawn, by_cell = (json.loads(column[0][0]) for column in runs)
    weighted = sum(int(paths) * rank for rank, paths in enumerate(paths for row in by_cell["by_cell"] for paths in row))
    theirs = run_peer("zdd_shares.py", source, str(side), str(steps), str(samples), str(round(2 * args.limit)))
    expected = [count["count"], str(len(drawn["paths"])), str(weighted)]
    require(all(said in (it, "UNKNOWN") for (said, _), it in zip(theirs, expected, strict=True)), "the shares")
    table("Samples and counts by cell", ["question", "tempter", "times the count", "peak memory", "Graphillion"],
          [[name, f"{seconds:.2f} s", f"{seconds / ours[0]:.1f}", f"{peak_megabytes(command, source):.0f} MB",
            f"{'over ' * (said == 'UNKNOWN')}{peer:.0f} s"]
           for name, command, seconds, (said, peer) in zip(questions, commands, ours, theirs, strict=True)])
