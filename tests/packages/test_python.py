"""What is particular to the installed Python package. `.ci/run` runs this away from the checkout."""
import doctest
import pathlib
import pickle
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


def output_of(script):
    return subprocess.run([sys.executable, "-c", script], stdout=subprocess.PIPE, text=True, timeout=60, check=False).stdout


def test_the_examples_print_what_they_say():
    for failed, tried in (doctest.testfile(str(ROOT / "src/python/README.md"), False), doctest.testmod(tempter)):
        assert (failed, tried > 0) == (0, True)


def test_it_has_the_version_of_the_crate():
    assert f'\nversion = "{tempter.__version__}"' in (ROOT / "Cargo.toml").read_text()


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


@pytest.mark.parametrize("request_", [
    lambda **limit: tempter.clauses(open_grid(50, 2400), **limit),
    lambda **limit: tempter.dimacs(open_grid(50, 2400), **limit),
    lambda **limit: tempter.svg("SD\n" + "X.\n.X\n" * 20_000, **limit),
])
def test_the_limits_bound_a_file(request_):
    for limit, cause in (({"timeout": 1e-6}, "time"), ({"memory": "1MB"}, "memory")):
        with pytest.raises(tempter.LimitError, match=cause):
            request_(**limit)


def test_the_memory_limit_bounds_what_python_makes_of_a_result():
    maze = open_grid(16, 200)
    text, clauses = tempter.dimacs(maze), tempter.clauses(maze)
    assert text.endswith("".join(" ".join(map(str, [*clause, "0\n"])) for clause in clauses))
    assert f" {len(clauses)}\n" in text
    assert tempter.dimacs(maze, memory="25MB") == text
    with pytest.raises(tempter.LimitError):
        tempter.clauses(maze, memory="25MB")
    with pytest.raises(tempter.LimitError):
        tempter.generate(10**12, kind="feasible", memory="100kB")


@pytest.mark.parametrize("rows", [open_grid(7, 40)["rows"], ["S" + "." * 29, "." * 29 + "D"]])
def test_a_list_of_paths_ends_at_the_memory_limit(rows):
    listed = tempter.paths({"rows": rows, "steps": 40}, 10**12, memory="3MB")
    assert (listed.complete, listed.reason) == (False, "the memory limit was reached")
    assert 1000 < len(set(listed.paths)) == listed.count < 10_000


def test_only_false_is_a_solvers_no():
    formula = tempter.dimacs(SMALL)
    answers = [tempter.decode(formula, model).answer for model in (None, False, b"s UNSATISFIABLE\n")]
    assert answers == ["UNKNOWN", "NO", "NO"]


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux has the setting")
def test_importing_leaves_huge_pages_as_they_are():
    setting = "print(*[line for line in open('/proc/self/status') if 'THP_enabled' in line])"
    # A child inherits the setting, so it is first switched on.
    script = f"import ctypes; ctypes.CDLL(None).prctl(41, *[ctypes.c_ulong(0)] * 4); import tempter; {setting}"
    assert output_of(script).split() == ["THP_enabled:", "1"]


def test_what_a_function_cannot_take_is_refused():
    with pytest.raises(TypeError, match="no option `limit`"):
        tempter.count(SMALL, limit=1)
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


@pytest.mark.parametrize("calling", [
    "endless()",
    "with ThreadPoolExecutor() as pool: pool.submit(endless).result()",
    "ThreadPoolExecutor().submit(endless).result()",
])
def test_ctrl_c_ends_a_call_that_would_not_end(calling):
    script = f"""
import atexit, os, signal, threading, tempter
from concurrent.futures import ThreadPoolExecutor
signal.signal(signal.SIGINT, signal.default_int_handler)
atexit.register(lambda: print(tempter.solve({SMALL}).answer))
threading.Timer(0.3, os.kill, (os.getpid(), signal.SIGINT)).start()
endless = lambda: tempter.solve(**{ENDLESS})
{calling}
"""
    assert output_of(script) == "YES\n"
