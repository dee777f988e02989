#!/usr/bin/env python3
"""Times tempter beside its peers, and prints the tables of docs/performance.md.

It builds tempter and the C++ peer, and installs the Python peers under target/bench. `formulas` and `edge`
also need cadical, `proofs` veripb, and `browser` node and Chromium.
Every answer is checked, and a wrong one ends the run.
"""
import argparse
import json
import os
import pathlib
import platform
import statistics
import subprocess
import sys
import tempfile
import time

import boards
import check
import counts
import families
import levels
import sections
import stalls
from ablation import SWITCHES, ablation
from harness import (
    DATA,
    DFS,
    HERE,
    PYTHON,
    ROOT,
    TEMPTER,
    WORK,
    ask_cpsat,
    ask_peer,
    ask_tempter,
    finished,
    peak_megabytes,
    prepare,
    require,
    run,
    table,
    total,
    verify,
)

PEERS = {"HiGHS": "mip.py", "CP-SAT": "cpsat.py", "clingo": "asp.py", "Graphillion": "zdd.py"}


def judge(_):
    rows = []
    for name in ("judge-random", "judge-tight"):
        source = DATA / f"{name}.in"
        verify(source, run([TEMPTER, "--path"], source)[0], need_paths=True)
        commands = [[DFS], [TEMPTER], [TEMPTER, "--jobs", "1"]]
        # The three take turns, so that a slow spell of the machine falls on all alike.
        runs = [[run(command, source) for command in commands] for _ in range(31)]
        for output, _seconds in runs[0]:
            verify(source, output)
        dfs, *ours = (statistics.median(seconds for _, seconds in column) for column in zip(*runs))
        rows.append([f"`{name}`", f"{dfs * 1e3:.0f} ms",
                     *(f"{seconds * 1e3:.0f} ms ({dfs / seconds:.2f}x)" for seconds in ours),
                     f"{peak_megabytes([TEMPTER], source):.1f} MB"])
    table("Judge input", ["set", "`dfs.cpp`", "tempter", "`--jobs 1`", "peak memory"], rows)


def formulas(args):
    rows = []
    for name, flags, most_cells in (("judge-tight", [], 36), ("judge-tight", ["--no-filter"], 36),
                                    ("judge-random", ["--plain"], 16), ("mid", [], 144)):
        cases = [(grid, steps) for grid, steps in check.read_cases((DATA / f"{name}.in").read_text())
                 if len(grid) * len(grid[0]) <= most_cells][:1000]
        with tempfile.TemporaryDirectory() as folder:
            source = pathlib.Path(folder) / "cases"
            source.write_text("".join(families.case_text(*case) for case in cases))
            run([TEMPTER, "cnf", *flags, "--out-dir", folder], source)
            # Only `prove` takes --plain, and its time includes the writing of the proofs.
            solve = ["prove", "--out-dir", f"{folder}/proofs"] if "--plain" in flags else ["--engine", "time"]
            output, _ = run([TEMPTER, *solve, *flags, "--json", "--jobs", "1", "--timeout", str(args.limit)], source)
            sizes, varisat, cadical = [], [], []
            for ours in map(json.loads, output.splitlines()):
                cnf = pathlib.Path(folder) / f"case-{ours['case']}.cnf"
                text = cnf.read_text()
                if "c refuted:" in text:
                    continue
                sizes.append([int(word) for word in text.split("\np cnf ")[1].split(maxsplit=2)[:2]])
                said, seconds = run(["cadical", "-q", "-n", "-t", str(round(args.limit)), cnf])
                theirs = {"s SATISFIABLE": "YES", "s UNSATISFIABLE": "NO"}.get(said.strip(), "UNKNOWN")
                require({theirs, ours["answer"]} != {"YES", "NO"}, f"{name}, {cnf.name}")
                varisat.append((ours["answer"], ours["seconds"]))
                cadical.append((theirs, seconds))
        rows.append([f"`{name}`, up to {most_cells} cells", f"`{flags[0]}`" if flags else "default", len(sizes),
                     *(f"{statistics.mean(column):,.0f} / {max(column):,}" for column in zip(*sizes)),
                     *(f"{total(results, args.limit):.2f} s ({len(finished(results))})" for results in (varisat, cadical))])
    table("Time-indexed formulas", ["cases", "formula", "files", "variables, mean / most", "clauses, mean / most",
                                    "varisat (solved)", "cadical (solved)"], rows)


def race(name, args, peers=tuple(PEERS)):
    source = DATA / f"{name}.in"
    ours = ask_tempter("solve", source, args.limit)
    verify(source, "\n".join(f"{case['answer']} {case['moves'] or ''}" for case in ours), need_paths=True)
    results = {"tempter": [(case["answer"], case["seconds"]) for case in ours]}
    for peer in peers:
        results[peer] = ask_peer(PEERS[peer], source, args.limit)
        verify(source, "\n".join(answer for answer, _ in results[peer]))
    base = total(results["tempter"], args.limit)
    table(f"`{name}`: {len(ours)} cases", ["solver", "solved", "total", "against tempter", "slowest solved"],
          [[solver, len(finished(result)), f"{total(result, args.limit):.2f} s",
            f"{total(result, args.limit) / base:.0f}x", f"{max(finished(result), default=0):.2f} s"]
           for solver, result in results.items()])
    for index, (_, seconds) in enumerate(results["tempter"]):
        best = min(peers, key=lambda peer, index=index: results[peer][index][1])
        if results[best][index][0] != "UNKNOWN" and results[best][index][1] < seconds > 0.05:
            print(f"Lost case {index + 1}: {seconds:.2f} s against {results[best][index][1]:.2f} s for {best}.")
    if name == "large":
        (WORK / "large.json").write_text(json.dumps({solver: finished(r) for solver, r in results.items()}))
        subprocess.run([PYTHON, HERE / "plot.py", WORK / "large.json", ROOT / "docs" / "large.svg", str(args.limit)],
                       check=True)


def huge(args):
    subprocess.run([sys.executable, HERE / "huge.py", WORK], check=True)
    sources = [WORK / f"huge-{side}.in" for side in (100, 300, 1000)]
    command = [TEMPTER, "--path", "--jobs", "1", "--timeout", str(args.limit)]
    runs = [[run(command, source) for source in sources] for _ in range(7)]
    rows = []
    for source, column in zip(sources, zip(*runs)):
        verify(source, column[0][0], need_paths=True)
        rows.append([f"`{source.stem}`", column[0][0].count("YES"),
                     f"{statistics.median(seconds for _, seconds in column):.3f} s",
                     f"{peak_megabytes(command, source):.0f} MB"])
    table("Huge mazes", ["set", "solved of 4", "wall time", "peak memory"], rows)


def count(args):
    rows = []
    for name in ("open-grids", "mid"):
        source = DATA / f"{name}.in"
        ours = [(case["count"] or "UNKNOWN", case["seconds"]) for case in ask_tempter("count", source, args.limit)]
        theirs = ask_peer("zdd.py", source, args.limit, "--count")
        require(all(a == b or "UNKNOWN" in (a, b) for (a, _), (b, _) in zip(ours, theirs)), f"counts of {name}")
        rows.append([f"`{name}`", *(f"{total(r, args.limit):.2f} s ({len(finished(r))})" for r in (ours, theirs)),
                     f"{total(theirs, args.limit) / total(ours, args.limit):.0f}x"])
    table("Counting", ["set", "tempter (counted)", "Graphillion (counted)", "ratio"], rows)


def longest(args):
    # Each maze of `large` comes three times, first with its longest T.
    cases = list(check.read_cases((DATA / "large.in").read_text()))[::3]
    source = WORK / "large-mazes"
    source.write_text("".join(families.case_text(grid, 0) for grid, _ in cases))
    found = ask_tempter("longest", source, args.limit)
    require(all(case["longest"] in (steps, None) for case, (_, steps) in zip(found, cases)), "longest")
    table("Longest paths", ["mazes of `large`", "settled", "total"],
          [[len(cases), sum(case["complete"] for case in found), f"{sum(case['seconds'] for case in found):.2f} s"]])


def narrow(args):
    source, rows = DATA / "narrow.in", []
    for command in ("solve", "longest", "lengths"):
        found = ask_tempter(command, source, args.limit)
        if command == "solve":
            verify(source, "\n".join(f"{case['answer']} {case['moves'] or ''}" for case in found), need_paths=True)
        settled = sum(case.get("complete", case.get("answer") != "UNKNOWN") for case in found)
        seconds = [case["seconds"] for case in found]
        rows.append([f"`{command}`", settled, f"{sum(seconds):.2f} s", f"{max(seconds):.2f} s"])
    table("Narrow mazes", ["command", "settled", "total", "slowest"], rows)
    race("narrow", args, ("HiGHS", "CP-SAT"))


def unfiltered(args):
    sources = {"`unfiltered`": DATA / "unfiltered.in", "fresh, 100x100": WORK / "fresh-100.in",
               "fresh, 300x300": WORK / "fresh-300.in"}
    sources["fresh, 100x100"].write_text(families.mazes(TEMPTER, 100, 3))
    sources["fresh, 300x300"].write_text(families.mazes(TEMPTER, 300, 1))
    results, rows = {name: ask_tempter("longest", source, args.limit) for name, source in sources.items()}, []
    for name, found in results.items():
        gaps = [1 - case["at_least"] / case["at_most"] for case in found if not case["complete"]]
        near = WORK / "near.in"
        near.write_text("".join(families.case_text(grid, case["at_least"] - 2 * (case["at_least"] // 200))
                                for (grid, _), case in zip(check.read_cases(sources[name].read_text()), found, strict=True)))
        answers = [case["answer"] for case in ask_tempter("solve", near, args.limit)]
        rows.append([name, len(found), len(found) - len(gaps), f"{max(gaps, default=0):.1%}", answers.count("YES")])
    table("Longest paths", ["set", "mazes", "settled", "widest gap", "YES at 99%"], rows)

    totals, one = [0, 0], WORK / "one.in"
    for maze, case in zip(check.read_cases(sources["`unfiltered`"].read_text()), results["`unfiltered`"], strict=True):
        if case["complete"] and case["seconds"] > 1:
            one.write_text(families.case_text(*maze))
            runs = [run([TEMPTER, "longest", "--path", "--jobs", jobs], one) for jobs in "12"]
            require(runs[0][0] == runs[1][0], f"the path of case {case['case']} depends on the threads")
            totals = [before + seconds for before, (_, seconds) in zip(totals, runs, strict=True)]
    table("One maze at a time", ["one thread", "two", "ratio"],
          [[f"{totals[0]:.1f} s", f"{totals[1]:.1f} s", f"{totals[0] / totals[1]:.2f}"]])


def puzzles(args):
    rows = []
    for name in ("zip", "numbrix", "stroke"):
        source, counts = DATA / f"{name}.jsonl", (DATA / f"{name}.count").read_text().split()
        ours = ask_tempter("count", source, args.limit, "--limit", "2")
        ours = [("UNKNOWN" if case["reason"] else case["count"], case["seconds"]) for case in ours]
        theirs = ask_cpsat(source, args.limit)
        for results in (ours, theirs):
            require(all(said in (count, "UNKNOWN") for (said, _), count in zip(results, counts, strict=True)), name)
        rows.append([f"`{name}`", *(f"{total(r, args.limit):.2f} s ({len(finished(r))})" for r in (ours, theirs)),
                     f"{total(theirs, args.limit) / total(ours, args.limit):.0f}x"])
    table("Levels, counted up to two", ["set", "tempter (counted)", "CP-SAT (counted)", "ratio"], rows)


def browser(_):
    subprocess.run([ROOT / "src" / "web" / "build"], check=True, stdout=subprocess.DEVNULL)
    output, _ = run(["node", ROOT / "src" / "web" / "test" / "latency.js"])
    table("The page", ["what is shown", "median", "slowest"],
          [[what, f"{statistics.median(times):.0f} ms", f"{max(times):.0f} ms"]
           for what, times in json.loads(output).items()])


def proofs(_):
    rows = []
    for name in ("judge-random", "judge-tight", "mid", "large"):
        with tempfile.TemporaryDirectory() as folder:
            found = ask_tempter("prove", DATA / f"{name}.in", 20, "--format", "veripb", "--out-dir", folder)
            written = sorted(pathlib.Path(folder).glob("*.pbp"))
            checks = [run(["veripb", proof.with_suffix(".opb"), proof]) for proof in written]
            require(all("s VERIFIED UNSATISFIABLE" in output for output, _ in checks), f"a proof of {name}")
            sizes = [max(file.stat().st_size for file in pathlib.Path(folder).glob(kind)) for kind in ("*.opb", "*.pbp")]
        writing = [case["seconds"] for case in found if case["answer"] == "NO"]
        rows.append([f"`{name}`", f"{len(written)} of {len(writing)}", *(f"{size / 1e3:,.0f} kB" for size in sizes),
                     *(f"{sum(times):.1f} s ({max(times):.2f})" for times in (writing, [t for _, t in checks]))])
    table("Proofs for VeriPB", ["set", "verified", "largest statement", "largest proof", "writing", "checking"], rows)


def edge(args):
    rows = []
    for name in ("mid", "large"):
        found = ask_tempter("solve", DATA / f"{name}.in", args.limit, "--engine", "edge", "--solver", "cadical")
        verify(DATA / f"{name}.in", "\n".join(f"{case['answer']} {case['moves'] or ''}" for case in found), True)
        results = [(case["answer"], case["seconds"]) for case in found]
        rows.append([f"`{name}`", f"{len(finished(results))} of {len(found)}", f"{total(results, args.limit):.1f} s"])
    table("cadical on the edge formula", ["set", "solved", "total"], rows)


def against(args):
    """Times this build beside another, such as the last release's, on one thread."""
    subprocess.run([sys.executable, HERE / "huge.py", WORK], check=True)
    jobs = [("solve", DATA / f"{name}.in") for name in ("judge-random", "judge-tight", "mid", "large")]
    jobs += [("solve", WORK / f"huge-{side}.in") for side in (100, 300, 1000)]
    jobs += [("count", DATA / "open-grids.in"), ("count", DATA / "mid.in"), ("lengths", DATA / "mid.in"),
             ("longest", DATA / "large.in"), ("solve", DATA / "narrow.in"), ("lengths", DATA / "narrow.in")]
    jobs += [("count --limit 2", DATA / f"{name}.jsonl") for name in ("zip", "numbrix", "stroke")]
    jobs += [("solve", DATA / "loose.jsonl"), ("count", DATA / "short.jsonl"), ("longest", DATA / "narrow.in")]
    rows = []
    for command, source in jobs:
        runs, start = [], time.perf_counter()
        while len(runs) < 3 or (len(runs) < 31 and time.perf_counter() - start < 6):
            runs.append([run([program, *command.split(), "--jobs", "1"], source) for program in (args.against, TEMPTER)])
        require(runs[0][0][0] == runs[0][1][0], f"{command} on {source.name}")
        theirs, ours = (statistics.median(seconds for _, seconds in column) for column in zip(*runs))
        rows.append([f"`{command}` on `{source.stem}`", f"{theirs:.3f} s", f"{ours:.3f} s", f"{ours / theirs:.2f}"])
    table("Beside another build", ["set", "other", "this", "ratio"], rows)


SECTIONS = {"judge": judge, "huge": huge, "longest": longest, "formulas": formulas, "count": count, "puzzles": puzzles,
            "boards": boards.boards, "records": boards.records, "graphs": boards.graphs,
            "timed": counts.timed, "shares": counts.shares,
            "braids": stalls.braids, "rooms": stalls.rooms, "middling": stalls.middling,
            "design": levels.design, "shapes": levels.shapes, "hints": levels.hints,
            "browser": browser, "proofs": proofs, "edge": edge,
            "encodings": sections.encodings, "loose": sections.loose, "short": sections.short,
            "totals": sections.totals, "python": sections.python, "ablation": ablation, "narrow": narrow, "unfiltered": unfiltered,
            "mid": lambda args: race("mid", args), "large": lambda args: race("large", args)}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sections", nargs="*", metavar="SECTION", help=f"any of {', '.join(SECTIONS)} (default: all)")
    parser.add_argument("--limit", type=float, default=10, help="seconds for each case (default: 10)")
    parser.add_argument("--against", metavar="BINARY", help="only time this build beside another")
    parser.add_argument("--release", metavar="BINARY", help="the last release, for the section totals")
    parser.add_argument("--outside", metavar="FOLDER", type=pathlib.Path, help="published levels and graphs: see performance.md")
    parser.add_argument("--switch", action="append", choices=SWITCHES, help="only this method in the ablation")
    args = parser.parse_args()
    if unknown := set(args.sections) - set(SECTIONS):
        parser.error(f"no such section: {', '.join(sorted(unknown))}")
    prepare()
    print(f"{platform.system()} on {platform.machine()}, {os.cpu_count()} cores; {args.limit:g} s for each case")
    for section in [against] if args.against else map(SECTIONS.get, args.sections or SECTIONS):
        section(args)


if __name__ == "__main__":
    main()
