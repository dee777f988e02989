"""One table of requests, each of which has the same result or the same message from the command, Python and the module.

TEMPTER names the command, and TEMPTER_MODULE the module's `tempter.js`.
"""
import json
import os
import pathlib
import re
import subprocess

import pytest
import tempter

HERE = pathlib.Path(__file__).resolve().parent
MAZE, CLASH, LEVEL = "S.D\n.X.\n...\n", "2 . . .\n. 7 . .\n. . . 5\n", "1 . .\n. . 4\n9 . .\n"
MIXED = (HERE.parent / "data" / "rules.jsonl").read_text().splitlines()[::100]
HEART = (HERE.parents[1] / "models" / "heart.txt").read_text()
OPEN = "S" + ".........\n." * 9 + "........D\n"
BOARD, HIDATO = "...\n...\n...\n", "1 . .\n. 2 .\n9 . 5\n"
KITE = json.dumps({"edges": [["a", "b"], ["b", 7], [7, "a"], [7, "7"]]})

# A request is Python's name for it, its input and its options.
GOOD = [
    *[(name, puzzle, {}) for name in ("solve", "count", "lengths", "longest", "grade") for puzzle in MIXED],
    *[("paths", puzzle, {"limit": 3}) for puzzle in MIXED],
    ("solve", MAZE, {"steps": 6, "amo": "binary", "start": None}),
    ("solve", "1 2 1\nSD\n1 2 2\nSD\n", {"case": 2}),
    ("solve", "a b\n. .\n", {"legend": "start=a door=b", "fill": True}),
    ("solve", CLASH, {"rules": "numbrix", "engine": "dfs", "no_filter": True}),
    ("solve", CLASH, {"rules": "numbrix", "no_conflict": True}),
    ("solve", OPEN, {"steps": 100, "plain": True, "timeout": 0.05}),
    ("count", MAZE, {"all": True}),
    ("count_by_length", MAZE, {"all": True, "door": [3, 3]}),
    ("count_by_length", MAZE, {"at_most": True, "steps": 6}),
    ("solve", HIDATO, {"rules": "hidato"}),
    ("grade", HIDATO, {"rules": "hidato"}),
    ("repair", "1 . .\n. . .\n. . 9\n", {"rules": "hidato", "seed": 1}),
    ("design", "", {"rules": "hidato", "size": "5x5", "score": "30..90", "seed": 1}),
    ("design", "", {"rules": "zip", "size": "2x3", "difficulty": "easy", "except": ["1 . .\n2 . .\n"], "seed": 1}),
    ("hint", "1 . .\n. 5 .\n7 . .\n", {"rules": "numbrix", "marks": [], "next_move": True}),
    ("solve", BOARD, {"adjacency": "knight", "loop": True, "steps": 8}),
    ("solve", '{"rows": ["S.", ".."], "steps": 1, "links": [[[1, 1], [2, 2]]]}', {"adjacency": "king"}),
    ("paths", BOARD, {"adjacency": "king", "steps": 1, "limit": 3}),
    ("count", BOARD, {"loop": True, "all": True}),
    ("longest", KITE, {"start": "a", "door": 7}),
    ("sample", KITE, {"steps": 2, "count": 5, "seed": 1}),
    ("sample", MAZE, {"steps": 4, "seed": 1}),
    ("sample", BOARD, {"adjacency": "king", "loop": True, "fill": True, "count": 2, "seed": 1}),
    ("count_by_cell", MAZE, {"all": True}),
    ("count_by_cell", "1 2\n2 3\n", {"edges": True, "steps": 1}),
    ("count_by_cell", "S.\n.D\n", {"steps": 2}),
    ("paths", KITE, {"steps": 3, "limit": 9}),
    ("dimacs", MAZE, {"steps": 6, "engine": "edge"}),
    ("dimacs", MAZE, {"steps": 6, "plain": True, "amo": "binary"}),
    ("svg", MAZE, {"steps": 6, "solved": True}),
    ("svg", CLASH, {"rules": "numbrix", "solved": True}),
    ("dot", KITE, {"fill": True, "solved": True}),
    ("solve", "a,b\nb,7\n", {"edges": True, "fill": True, "start": 7}),
    ("count_by_length", "p edge 3 3\ne 1 2\ne 2 3\ne 1 3\nl 2\nt 1 3\n", {"at_most": True}),
    ("explain", MAZE, {"steps": 2, "plain": True}),
    *[("verify", "1 2 1\nSD\n1 2 2\nSD\n", {"answers": text}) for text in ("YES R\nNO\n", "NO\nNO\n", "YES L\nNO", "")],
    ("verify", KITE, {"steps": 2, "answers": 'YES a 7 "7"'}),
    ("generate", "", {"cases": 9, "max_size": "7x3", "max_steps": 12, "seed": 2}),
    ("opb", MAZE, {"steps": 6, "numbered": True}),
    ("design", "", {"rules": "numbrix", "size": "5x5", "difficulty": "hard", "seed": 1}),
    ("design", HEART, {"rules": "zip", "count": 3, "seed": 4, "jobs": 2}),
    ("repair", "1 . .\n. . 6\n. . .\n", {"rules": "numbrix", "seed": 1}),
    ("hint", LEVEL, {"rules": "numbrix", "marks": [{"fact": "path", "cells": [[1, 1], [2, 1]]}]}),
    ("generate", "", {"cases": 9, "size": "4x5,5x4", "kind": "over", "seed": 2}),
]
# Each also has a part of its message.
BAD = [
    ("solve", "1 3 2\nS?D", {}, "line 2"),
    ("solve", '{"rows": ["S."], "stpes": 1}', {}, "stpes"),
    ("solve", "", {}, "no maze"),
    ("solve", MAZE, {}, "has no T"),
    ("solve", MAZE, {"steps": -1}, "--steps: expected a whole number from 0"),
    ("solve", MAZE, {"steps": 1, "fill": True}, "cannot go with"),
    ("solve", MAZE, {"timeout": 0}, "--timeout: expected a number of seconds above 0"),
    ("solve", MAZE, {"memory": "much"}, "--memory: expected a size"),
    ("solve", MAZE, {"engine": "fast"}, "--engine"),
    ("solve", MAZE, {"engine": "edge", "plain": True}, "--engine time"),
    ("solve", MAZE, {"steps": 2, "start": [9, 9]}, "row 9, column 9"),
    ("solve", MAZE, {"case": 0}, "--case: expected a whole number from 1"),
    ("lengths", MAZE, {"case": 2}, "there is no case 2: the input has 1"),
    ("longest", MAZE, {"legend": "gate=G"}, "--legend"),
    ("count", MAZE, {"all": True, "at_most": True}, "only one of"),
    ("count_by_length", MAZE, {"all": True, "steps": 2}, "takes no --steps"),
    ("sample", MAZE, {"steps": 2, "count": 0}, "--count: expected"),
    ("count_by_cell", MAZE, {}, "has no T"),
    ("paths", MAZE, {"limit": 0}, "--limit: expected"),
    ("dimacs", MAZE, {"steps": 2, "engine": "dfs"}, "has no formula"),
    ("explain", MAZE, {"steps": 2, "engine": "edge"}, "--explain is for"),
    ("verify", MAZE, {"answers": "NO"}, "has no T"),
    ("generate", "", {"max_size": "1x9"}, "--max-size: expected at least 2"),
    ("hint", MAZE.replace("X", "."), {"steps": 4, "marks": []}, "solution"),
    ("design", "", {"rules": "zip"}, "one of --size and --shape"),
    ("design", "", {"rules": "zip", "size": "5x5", "difficulty": "evil"}, "--difficulty"),
    ("repair", MAZE, {"seed": 1}, "name its game"),
    ("solve", MAZE, {"steps": 4, "loop": True}, "`loop` cannot go with a door"),
    ("solve", MAZE, {"adjacency": "queen"}, "--adjacency"),
    ("solve", MAZE, {"steps": 4, "start": "a"}, "--start: expected a row and a column"),
    ("longest", KITE, {"door": "z"}, "--door: the graph has no node z"),
    ("longest", KITE, {"adjacency": "king"}, "--adjacency is for grids"),
    ("longest", "a b 2\n", {"edges": True}, "weights are not read"),
    ("longest", "a b\n", {"edges": True, "rules": "zip"}, "--edges cannot go with"),
    ("grade", BOARD, {"adjacency": "knight", "fill": True}, "knight's moves cannot be graded"),
    ("hint", KITE, {"steps": 3, "marks": []}, "a graph cannot be played"),
    ("design", "", {"rules": "zip", "size": "5x5", "score": "9..1"}, "--score: expected a lower score"),
    ("repair", KITE, {"seed": 1}, "cannot be designed or repaired"),
    ("generate", "", {"family": "rooms", "density": 0.2}, "--density is for"),
]
TABLE = [*[(*request, None) for request in GOOD], *BAD]
NOT_IN_THE_MODULE = ("opb", "generate")

WORDS = {
    "count_by_length": "count --json", "paths": "count --json", "hint": "grade --json", "repair": "design --json --from -",
    "dimacs": "cnf", "opb": "opb", "svg": "solve --svg -", "dot": "solve --dot", "generate": "gen",
    "explain": "cnf --explain", "verify": "check --json -", "count_by_cell": "count --json --by-cell",
}


def from_command(name, given, options, folder):
    words = WORDS.get(name, f"{name} --json").split() + ["--shape", "-"] * (name == "design" and given != "")
    for key, value in options.items():
        if key in ("marks", "except", "answers"):
            (folder / key).write_text(json.dumps(value) if key == "marks" else "".join(value))
            value = folder / key
        if key == "answers":
            words.append(value)
        elif value is not None and key != "solved":
            text = ",".join(map(str, value)) if isinstance(value, list) else value
            words.append(f"--{key.replace('_', '-')}" + ("" if value is True else f"={text}"))
    ran = subprocess.run([os.environ["TEMPTER"], *words], input=given, capture_output=True, text=True, check=False)
    if ran.returncode == 2:
        return {"refused": re.sub("^tempter: (error: )?(case 1: )?", "", ran.stderr.splitlines()[0])}
    if name == "generate":
        return tempter.read(ran.stdout)
    if "--json" not in words:
        return ran.stdout.removesuffix("YES\n").removesuffix("NO\n")
    lines = [json.loads(line) for line in ran.stdout.splitlines()]
    result = {key: value for key, value in lines[0].items() if key not in ("case", "seconds")}
    return {"design": lines, "verify": lines[0]}.get(name, result.get("hint", result))


def from_python(name, given, options):
    inputs = {"design": {"shape": given}, "generate": {}, "verify": {"puzzles": given}}.get(name, {"puzzle": given})
    try:
        keywords = {"except_" if key == "except" else key: value for key, value in options.items()}
        result = getattr(tempter, name)(**inputs, **keywords)
    except ValueError as error:
        return {"refused": str(error)}
    # Python has ints where JSON has digits, and a generated case has its answer.
    complete = {"complete": True, "reason": None}
    match name:
        case "count":
            return {"count": str(result), **complete}
        case "count_by_length":
            return {"count": str(sum(result.values())), "by_length": {str(k): str(n) for k, n in result.items()}, **complete}
        case "count_by_cell" if isinstance(result.by_cell, dict):
            return {**result, "count": str(result.count), "by_cell": [[node, str(n)] for node, n in result.by_cell.items()]}
        case "count_by_cell":
            return {**result, "count": str(result.count), "by_cell": [list(map(str, row)) for row in result.by_cell]}
        case "paths":
            return {**result, "count": str(result.count)}
        case "generate":
            return [{key: value for key, value in case.items() if key != "notes"} for case in result]
    return dict(result) if isinstance(result, dict) else result


def call_of_module(name, given, options):
    if name == "design":
        return ["pack", {**options, "shape": given}]
    if name in ("dimacs", "explain", "svg", "dot"):
        return ["write", given, {**options, "format": name}]
    if name == "count_by_cell":
        return ["count", given, {**options, "by_cell": True}]
    return [name.removesuffix("_by_length"), given, options]


@pytest.fixture(scope="module")
def from_module():
    calls = json.dumps([call_of_module(*row[:3]) for row in TABLE])
    node = ["node", HERE / "module.mjs", os.environ["TEMPTER_MODULE"]]
    results = json.loads(subprocess.run(node, input=calls, stdout=subprocess.PIPE, text=True, check=True).stdout)

    def parsed(name, result):
        """The module gives puzzles as JSON text."""
        if name == "design" and "levels" in result:
            return [json.loads(level) for level in result["levels"]]
        return json.loads(result) if name == "repair" and isinstance(result, str) else result

    return [parsed(name, result) for (name, *_), result in zip(TABLE, results, strict=True)]


@pytest.mark.parametrize("row", range(len(TABLE)), ids=[f"{name} {options}" for name, _, options, _ in TABLE])
def test_the_front_ends_agree(row, from_module, tmp_path):
    name, given, options, fault = TABLE[row]
    expected = from_command(name, given, options, tmp_path)
    message = expected.get("refused") if isinstance(expected, dict) else None
    assert message is None if fault is None else fault in message
    assert name in NOT_IN_THE_MODULE or from_module[row] == expected
    if name == "count":
        expected.pop("by_length", None)
    assert from_python(name, given, options) == expected
