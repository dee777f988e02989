"""The benchmark's sections on designing levels, and on hints."""
import itertools
import json
import statistics

import effort
from harness import ROOT, TEMPTER, WORK, ask_cpsat, ask_tempter, require, run, table


def design(args):
    rows, source = [], WORK / "levels.jsonl"
    sizes = [("zip", "7x7", 100), ("numbrix", "9x9", 100), ("stroke", "8x8", 100), ("hidato", "8x8", 100),
             ("zip", "10x10", 10), ("numbrix", "12x12", 10)]
    for (game, size, count), grade in itertools.product(sizes, ("easy", "medium", "hard")):
        command = [TEMPTER, "design", "--rules", game, "--size", size, "--difficulty", grade, "--json", "--jobs", "1"]
        made = [run([*command, "--seed", str(seed)]) for seed in range(count)]
        source.write_text("".join(level for level, _ in made))
        require({case["grade"] for case in ask_tempter("grade", source, args.limit)} == {grade}, f"a {grade} {game}")
        counted = ask_cpsat(source, 600) if count == 100 else []
        require(all(said == "1" for said, _ in counted), f"the solutions of a {grade} {game}")
        is_searched = count == 100 and game != "hidato"
        moves = statistics.median_low(effort.moves(json.loads(level)) for level, _ in made) if is_searched else None
        seconds = [seconds for _, seconds in made]
        rows.append([f"{game} {size}", grade, f"{statistics.median(seconds):.3f} s", f"{max(seconds):.2f} s",
                     f"{moves:,}" if moves else ""])
    table("Designing a level", ["game", "grade", "median", "slowest", "moves of a search"], rows)


def shapes(_):
    rows, source = [], WORK / "levels.jsonl"
    for game, shape in (("numbrix", "ring"), ("zip", "heart"), ("stroke", "heart")):
        levels, seconds = run([TEMPTER, "design", "--rules", game, "--shape", ROOT / "models" / f"{shape}.txt", "--count", "24",
                               "--seed", "1", "--json", "--booklet", WORK / f"{game}-{shape}.html"])
        source.write_text(levels)
        require([said for said, _ in ask_cpsat(source, 600)] == ["1"] * 24, f"the solutions of {game} on a {shape}")
        rows.append([game, f"`models/{shape}.txt`", f"{seconds:.1f} s"])
    table("24 levels on a shape, with their booklet", ["game", "shape", "time"], rows)


def hints(_):
    rows, level, file = [], WORK / "level.json", WORK / "marks.json"
    for game, size in (("zip", "7x7"), ("numbrix", "9x9"), ("stroke", "8x8"), ("hidato", "8x8")):
        pack, _ = run([TEMPTER, "design", "--rules", game, "--size", size, "--count", "30", "--seed", "1", "--json"])
        times = []
        for line in pack.splitlines():
            level.write_text(line)
            marks, advice = [], {"hint": {"adds": []}}
            while advice["hint"]:
                marks += advice["hint"]["adds"]
                file.write_text(json.dumps(marks))
                advice = json.loads(run([TEMPTER, "grade", level, "--marks", file, "--json", "--jobs", "1"])[0])
                times.append(1000 * advice["seconds"])
            require(advice["status"] == "solved", f"the hints of a {game}")
        rows.append([f"{game} {size}", len(times), *(f"{it:.1f} ms" for it in (statistics.median(times), max(times)))])
    table("A check with its hint", ["game", "calls", "median", "slowest"], rows)
