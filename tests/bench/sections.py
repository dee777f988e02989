"""The benchmark's sections on encodings, on puzzles with few clues, on counting, and on Python."""
import itertools
import os
import pathlib
import random
import statistics
import subprocess
import tempfile

import sparse
from harness import (
    DATA,
    HERE,
    PYTHON,
    ROOT,
    TEMPTER,
    WORK,
    ask_cpsat,
    ask_tempter,
    install_peers,
    peak_megabytes,
    require,
    run,
    table,
    verify,
)

ENCODINGS = ("grouped", "pairwise", "sequential", "binary", "commander", "product")

# The term of OEIS A007764 for 14x14 cells.
ALL_PATHS_OF_14 = "69450664761521361664274701548907358996488"


def saved(name, lines):
    path = WORK / name
    path.write_text("".join(f"{line}\n" for line in lines))
    return path


def encodings(_):
    tight, rows = DATA / "judge-tight.in", []
    for amo in ENCODINGS:
        times = []
        for source in (DATA / "judge-random.in", tight):
            runs = [run([TEMPTER, "--amo", amo, "--jobs", "1"], source) for _ in range(5)]
            verify(source, runs[0][0])
            times.append(statistics.median(seconds for _, seconds in runs))
        with tempfile.TemporaryDirectory() as folder:
            run([TEMPTER, "cnf", "--amo", amo, "--out-dir", folder, "--manifest"], tight)
            files = [line.split(",") for line in (pathlib.Path(folder) / "manifest.csv").read_text().splitlines()[1:]]
            real = [file for file in files if int(file[5]) > 1]
            times.append(sum(run(["cadical", "-q", "-n", f"{folder}/{file[0]}"])[1] for file in real))
        sizes = [f"{statistics.mean(int(file[column]) for file in real):,.0f}" for column in (5, 6)]
        rows.append([f"`{amo}`", *sizes, *(f"{seconds:.2f} s" for seconds in times)])
    table("At-most-one encodings", ["`--amo`", "variables", "clauses", "varisat, `judge-random`", "varisat, `judge-tight`",
                                    "cadical, `judge-tight`"], rows)


def loose(args):
    lines, answers = ((DATA / f"loose.{kind}").read_text().splitlines() for kind in ("jsonl", "ans"))
    rows = []
    for name, cases in (("`loose`", list(zip(lines, answers, strict=True))), ("fresh", sparse.puzzles(2026))):
        found = ask_tempter("solve", saved("sparse.jsonl", (line for line, _ in cases)), args.limit)
        require(all(it["answer"] in (answer, "UNKNOWN") for it, (_, answer) in zip(found, cases, strict=True)), name)
        seconds = [case["seconds"] for case in found]
        slow = [(ours, line) for ours, (line, _) in zip(seconds, cases) if ours > 0.1]
        peer = ask_cpsat(saved("slow", (line for _, line in slow)), args.limit, "1")
        lost = sum(theirs < ours for (_, theirs), (ours, _) in zip(peer, slow, strict=True))
        rows.append([name, sum(case["answer"] != "UNKNOWN" for case in found), sum(it <= 1 for it in seconds),
                     f"{sum(seconds):.2f} s", f"{max(seconds):.2f} s", f"{lost} of {len(slow)}"])
    table("Few clues", ["60 puzzles", "settled", "within 1 s", "total", "slowest", "lost to CP-SAT"], rows)
    dice, rows = random.Random(2026), []
    for side, numbers in ((15, 20), (20, 100)):
        boards = (saved("board.json", [sparse.numbrix(side, numbers, dice)]) for _ in range(5))
        seconds = [run([TEMPTER, "design", "--from", board, "--seed", "1", "--jobs", "1"])[1] for board in boards]
        rows.append([f"{side}x{side}, {numbers} numbers", f"{statistics.median(seconds):.1f} s", f"{max(seconds):.1f} s"])
    table("Repairs of five boards", ["Numbrix", "median", "slowest"], rows)


def short(args):
    found = ask_tempter("count", DATA / "short.jsonl", args.limit)
    require([case["count"] for case in found] == (DATA / "short.count").read_text().split(), "short")
    fresh = ask_tempter("count", saved("short.jsonl", sparse.short_paths(2026)), args.limit)
    table("Short paths", ["set", "counted", "total", "slowest"],
          [[name, f"{sum(it['complete'] for it in cases)} of {len(cases)}", f"{sum(it['seconds'] for it in cases):.2f} s",
            f"{max(it['seconds'] for it in cases):.2f} s"] for name, cases in (("`short`", found), ("fresh", fresh))])
    dice, rows = random.Random(2026), []
    for side, steps in ((13, 36), (14, 52), (17, 42), (19, 47)):
        (case,) = ask_tempter("count", saved("grid.json", [sparse.corner_to_corner(side, dice, 3, steps=steps)]), 120, "--at-most")
        rows.append([f"{side}x{side}", steps, case["count"], f"{case['seconds']:.1f} s"])
    table("At most T steps", ["grid", "T", "paths", "time"], rows)


def totals(args):
    dice, rows = random.Random(2026), []
    for side, walls, flags in ((13, 0, ["--all"]), (13, 0, []), (14, 0, ["--all"]), (14, 0.05, ["--all"])):
        source = saved("grid.json", [sparse.corner_to_corner(side, dice, walls=walls, fill=True)])
        command = ["count", *flags, "--jobs", "1"]
        count, seconds = run([TEMPTER, *command, "--memory", "300MB"], source)
        require((side, walls) != (14, 0) or count.strip() == ALL_PATHS_OF_14, "all paths of 14x14")
        theirs, before = run([args.release, *command], source) if args.release else (count, None)
        require(theirs in (count, "UNKNOWN\n"), f"the count of {side}x{side}")
        rows.append([f"{side}x{side}" + (f", {walls:.0%} walls" if walls else ""), "all" if flags else "filling", f"{seconds:.2f} s",
                     f"{peak_megabytes([TEMPTER, *command], source):.0f} MB", f"{before:.2f} s" if before else ""])
    table("Whole grids", ["grid", "paths", "time", "peak memory", "`--release`"], rows)


def python(_):
    install_peers()
    subprocess.run([PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check", "--force-reinstall", ROOT / "src" / "python"],
                   env={**os.environ, "CARGO_TARGET_DIR": str(ROOT / "target" / "python")}, check=True)
    source = DATA / "judge-tight.in"
    commands = {"the command, `--jobs 1`": [TEMPTER, "--jobs", "1", source],
                "a loop in Python": [PYTHON, HERE / "python_loop.py", "1", source],
                "two Python threads, half each": [PYTHON, HERE / "python_loop.py", "2", source]}
    times = {name: [] for name in commands}
    for _, (name, command) in itertools.product(range(15), commands.items()):
        output, seconds = run(command)
        if command[0] == PYTHON:
            seconds, output = output.split("\n", 1)
        verify(source, output)
        times[name].append(float(seconds))
    medians = {name: statistics.median(seconds) for name, seconds in times.items()}
    table("Python", ["`judge-tight` by", "time", "ratio"],
          [[name, f"{1000 * it:.0f} ms", f"{it / next(iter(medians.values())):.2f}"] for name, it in medians.items()])
