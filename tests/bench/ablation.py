"""The ablation: each method or group of methods off in turn, on the sets where it could matter."""
import json
import random
import subprocess
import sys

import boards
import check
import families
import sparse
from harness import DATA, HERE, TEMPTER, WORK, ask_tempter, require, table

# Short, since a run without a method that pays spends all of it on many cases.
LIMIT = 2

LARGE, NARROW, HUGE = ("solve", "large"), ("solve", "narrow"), ("solve", "huge-300")
LONGEST, UNFILTERED = ("longest", "large-mazes"), ("longest", "unfiltered")
LENGTHS, LOOSE = ("lengths", "large-mazes"), ("solve", "loose")
SHORT = ("count", "short")

# Each switch of src/tuning.rs, or group of switches that could stand in for each other, with its jobs: a
# command, a set and any flags.
SWITCHES = {
    "growth": [HUGE, LARGE],
    "shortening": [LARGE, LENGTHS],
    "lengthening": [LARGE, UNFILTERED],
    "hole_filling": [LARGE, UNFILTERED],
    "annealing": [UNFILTERED],
    "splicing": [LONGEST, UNFILTERED],
    "splicing lengthening": [LONGEST, UNFILTERED],
    "lns": [UNFILTERED, ("longest", "fresh-200")],
    "tiles": [UNFILTERED],
    "parity_cores": [LONGEST],
    "exact": [("lengths", "few-rules")],
    "first_route": [("longest", "few-rules")],
    "routing": [("longest", "routes")],
    "fitting": [LOOSE],
    "negotiation": [("solve", "middling")],
    "rotation": [("longest", "random-loops")],
    "spanning": [("solve", "cubic-loops")],
    "beam": [("longest", "braids")],
    "sweep": [NARROW],
    "sweep_bound": [SHORT],
    "backtracking": [SHORT],
    "ranked": [("count", "filled")],
    "variation": [("count", "mid", "--limit", "20")],
    "enumeration": [("count", "zip", "--limit", "2")],
}


def source_of(name):
    return next(path for path in (DATA / f"{name}.in", DATA / f"{name}.jsonl", WORK / f"{name}.in") if path.exists())


def result_of(case):
    """What a case came to, or None if a limit cut it short."""
    if "answer" in case:
        return None if case["answer"] == "UNKNOWN" else case["answer"]
    return None if case["reason"] else str([case.get(key) for key in ("longest", "lengths", "count")])


def measure(job, settings):
    """The cases' results, and a table cell: how many are settled, the time, and any gap between bounds."""
    command, name, *flags = job
    cases = ask_tempter(command, source_of(name), LIMIT, *flags, "--tune", settings)
    results = list(map(result_of, cases))
    seconds = sum(case["seconds"] if result else LIMIT for case, result in zip(cases, results))
    gap = sum(case["at_most"] - (case["at_least"] or 0) for case in cases if case.get("at_most"))
    cell = f"{sum(map(bool, results))} in {seconds:.2f} s"
    return results, f"{cell}, gap {gap:,}" if gap and command == "longest" else cell


def ablation(args):
    subprocess.run([sys.executable, HERE / "huge.py", WORK], check=True)
    # Each maze of `large` comes three times.
    mazes = list(check.read_cases((DATA / "large.in").read_text()))[::3]
    (WORK / "large-mazes.in").write_text("".join(f"{len(g)} {len(g[0])} 0\n" + "\n".join(g) + "\n" for g, _ in mazes))
    loose = (DATA / "loose.jsonl").read_text().splitlines()
    made = {"routes": [line for line in loose if '"visits' in line],
            "few-rules": (DATA / "rules.jsonl").read_text().splitlines()[:40], "fresh-200": [families.mazes(TEMPTER, 200, 1)],
            "filled": [sparse.corner_to_corner(side, random.Random(0), fill=True) for side in (11, 12, 13)]}
    dice = random.Random(2026)
    made["random-loops"] = [json.dumps({"edges": sorted(boards.sparse(nodes, dice, 6)), "loop": True}) for nodes in (1000, 2000, 4000) * 2]
    made["cubic-loops"] = [json.dumps({"edges": sorted(boards.cubic(nodes, dice)), "loop": True, "fill": True})
                           for nodes in (250, 500, 1000, 2000) * 2]
    for name, lines in made.items():
        (WORK / f"{name}.in").write_text("\n".join(lines))
    defaults, rows = {}, []
    for switch in args.switch or SWITCHES:
        settings = ",".join(f"{name}=0" for name in switch.split())
        for job in SWITCHES[switch]:
            if job not in defaults:
                defaults[job] = measure(job, "")
            (expected, with_all), (results, without) = defaults[job], measure(job, settings)
            require(all(a == b or None in (a, b) for a, b in zip(expected, results, strict=True)), f"{switch} on {job}")
            rows.append([f"`{switch}`", f"`{' '.join([job[0], *job[2:]])}` on `{job[1]}`", len(results), with_all, without])
    table("Ablation", ["method", "question", "cases", "settled with it", "without it"], rows)
