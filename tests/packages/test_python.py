"""The installed Python package. `.ci/run` runs this away from the checkout, with TEMPTER naming the command."""
import doctest
import json
import os
import pathlib
import pickle
import re
import subprocess
import sys
import threading

import pytest
import tempter

ROOT = pathlib.Path(__file__).resolve().parents[2]
RULES = ROOT / "tests" / "data" / "rules.jsonl"
SMALL = {"rows": ["S..", "...", "..D"], "steps": 4}


def open_grid(side, steps):
    return {"rows": ["S" + "." * (side - 1), *["." * side] * (side - 2), "." * (side - 1) + "D"], "steps": steps}


# One step more than the cells allow. To the plain formula that is the pigeonhole principle, which resolution cannot settle.
ENDLESS = {"puzzle": open_grid(10, 100), "plain": True}


def command(*arguments, given=""):
    return subprocess.run([os.environ["TEMPTER"], *arguments], input=given, capture_output=True, text=True, check=False)


def objects(*arguments):
    lines = map(json.loads, command(*arguments, "--json", RULES).stdout.splitlines())
    return [{key: value for key, value in line.items() if key not in ("case", "seconds")} for line in lines]


def test_the_examples_print_what_they_say():
    for failed, tried in (doctest.testfile(str(ROOT / "src/python/README.md"), False), doctest.testmod(tempter)):
        assert (failed, tried > 0) == (0, True)


def test_it_has_the_version_of_the_crate():
    assert f'\nversion = "{tempter.__version__}"' in (ROOT / "Cargo.toml").read_text()


def test_rules_has_the_commands_answers_and_keys():
    puzzles = tempter.read(RULES)
    assert len(puzzles) == 2000
    for function in (tempter.solve, tempter.lengths, tempter.longest, tempter.grade):
        assert [function(puzzle) for puzzle in puzzles] == objects(function.__name__)
    assert [tempter.count(puzzle) for puzzle in puzzles] == [int(line["count"]) for line in objects("count")]
    listed = [{**line, "count": int(line["count"])} for line in objects("count", "--limit", "3")]
    assert [tempter.paths(puzzle, 3) for puzzle in puzzles] == listed


def test_files_levels_and_cases_are_the_commands():
    maze = json.dumps(SMALL)
    assert tempter.dimacs(SMALL, engine="edge") == command("cnf", "--engine", "edge", given=maze).stdout
    assert tempter.dimacs(SMALL, plain=True, amo="binary") == command("cnf", "--plain", "--amo", "binary", given=maze).stdout
    assert tempter.opb(SMALL, numbered=True) == command("opb", "--numbered", given=maze).stdout
    assert tempter.svg(SMALL, solved=True) + "YES\n" == command("--svg", "-", given=maze).stdout
    heart = ROOT / "models" / "heart.txt"
    pack = command("design", "--rules", "zip", "--shape", heart, "--count", "3", "--seed", "4", "--json").stdout
    assert tempter.design("zip", shape=heart, count=3, seed=4, jobs=2) == tempter.read(pack)
    cases = tempter.read(command("gen", "--cases", "9", "--size", "4x5", "--kind", "over", "--seed", "2").stdout)
    made = tempter.generate(9, size=(4, 5), kind="over", seed=2)
    assert [(case.rows, case.steps, case.answer) for case in made] == [(case.rows, case.steps, "NO") for case in cases]


def test_a_count_is_an_int_of_any_size():
    strip = {"rows": ["S" + "." * 14_999, "." * 14_999 + "D"]}
    assert tempter.count(strip, all=True) == 2**14_999


def test_a_limit_never_reads_as_no():
    outcome = tempter.solve(**ENDLESS, timeout=0.05)
    assert (outcome.answer, outcome.reason) == ("UNKNOWN", "the time limit was reached")
    with pytest.raises(tempter.LimitError):
        bool(outcome)
    assert tempter.solve(SMALL) and not tempter.solve(SMALL, steps=5)
    assert tempter.lengths("S.D") and not tempter.lengths("SXD") and not tempter.longest("SXD")
    assert outcome._repr_svg_() is None and not tempter.paths(SMALL, 2, steps=5)
    for limit in ({"timeout": 0.05}, {"memory": "1MB"}):
        with pytest.raises(tempter.LimitError, match="limit was reached"):
            tempter.count(open_grid(17, 200), **limit)
    with pytest.raises(tempter.LimitError) as stopped:
        tempter.design("zip", "5x5", count=9999, timeout=0.5)
    assert 0 < len(stopped.value.levels) < 9999


def test_the_memory_limit_leaves_out_what_python_holds():
    held = b"x" * 300_000_000
    assert tempter.count(open_grid(7, 48), memory="50MB") == 111_712 and held


@pytest.mark.parametrize(("options", "message"), [
    ({"steps": -1}, "`steps`: expected a whole number from 0"),
    ({"timeout": 0}, "`timeout`: expected a number of seconds above 0"),
    ({"memory": "much"}, "`memory`: expected a size such as 500MB"),
    ({"engine": "fast"}, "`engine`: unknown name `fast`, expected one of"),
    ({"start": (9, 9)}, "row 9, column 9"),
    ({"case": 2}, "there is no case 2: the input has 1"),
    ({"engine": "dfs", "plain": True}, "are for the engine `time`"),
])
def test_a_bad_option_is_named(options, message):
    with pytest.raises(ValueError, match=re.escape(message)):
        tempter.solve(SMALL, **options)


def test_bad_input_has_the_commands_message():
    for text in ("1 3 2\nS?D", '{"rows": ["S."], "stpes": 1}', ""):
        with pytest.raises(ValueError) as refusal:
            tempter.solve(text)
        assert str(refusal.value) in command(given=text).stderr
    with pytest.raises(TypeError, match="no option `stpes`"):
        tempter.solve(SMALL, stpes=4)
    with pytest.raises(ValueError, match="several cases"):
        tempter.solve(ROOT / "models" / "sample.txt")


def test_results_draw_themselves_also_after_pickling():
    level = tempter.design("numbrix", (4, 4), seed=1)[0]
    drawn = [tempter.solve(SMALL), tempter.longest("S..\n..D"), tempter.grade(level)]
    assert all("<polyline" in pickle.loads(pickle.dumps(result))._repr_svg_() for result in drawn)
    assert "<polyline" not in level._repr_svg_()
    assert "odd" in tempter.solve(SMALL, steps=5)._repr_svg_()


def test_a_puzzle_is_taken_as_python_users_change_it():
    puzzle = tempter.read("S.D\n.X.\n...", steps=2)[0]
    puzzle.steps, puzzle.visit = 6, None
    assert tempter.solve(puzzle, timeout=float("inf")).moves == "DDRRUU"
    assert "timeout" in tempter.solve.__doc__
    with pytest.raises(ValueError, match="pass a pathlib.Path"):
        tempter.solve(str(RULES))


def test_other_threads_run_during_a_call():
    worker = threading.Thread(target=lambda: tempter.solve(**ENDLESS, timeout=1))
    worker.start()
    answers = 0
    while worker.is_alive():
        answers += bool(tempter.solve(SMALL))
    assert answers > 20


def test_ctrl_c_ends_a_call_that_would_not_end():
    script = f"""
import os, signal, threading, tempter
signal.signal(signal.SIGINT, signal.default_int_handler)
threading.Timer(0.3, os.kill, (os.getpid(), signal.SIGINT)).start()
try:
    tempter.solve(**{ENDLESS})
except KeyboardInterrupt:
    print(tempter.solve({SMALL}).answer)
"""
    assert subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, timeout=60, check=True).stdout == "YES\n"
