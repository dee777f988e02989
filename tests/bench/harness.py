"""Building, running and timing tempter and its peers, for run.py."""
import functools
import json
import os
import pathlib
import subprocess
import sys
import tempfile
import time

import check

HERE = pathlib.Path(__file__).resolve().parent
ROOT = HERE.parent.parent
DATA = ROOT / "tests" / "data"
WORK = ROOT / "target" / "bench"
TEMPTER = ROOT / "target" / "release" / "tempter"
DFS = WORK / "dfs"
PYTHON = WORK / "venv" / "bin" / "python"


def prepare():
    WORK.mkdir(parents=True, exist_ok=True)
    subprocess.run(["cargo", "build", "--quiet", "--release", "--target-dir", ROOT / "target"],
                   cwd=ROOT, check=True)
    subprocess.run(["g++", "-O2", "-o", DFS, HERE / "peers" / "dfs.cpp"], check=True)


@functools.cache
def install_peers():
    if not PYTHON.exists():
        subprocess.run([sys.executable, "-m", "venv", WORK / "venv"], check=True)
    subprocess.run([PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check",
                    "-r", HERE / "requirements.txt"], check=True)


def run(command, source=os.devnull):
    """The standard output and the wall seconds of a whole process."""
    with open(source, "rb") as stdin, tempfile.TemporaryFile() as stdout:
        start = time.perf_counter()
        done = subprocess.run(command, stdin=stdin, stdout=stdout, stderr=subprocess.PIPE, check=False)
        seconds = time.perf_counter() - start
        # 3 is tempter's UNKNOWN; 10 and 20 are a SAT solver's verdicts.
        if done.returncode not in (0, 3, 10, 20):
            sys.exit(f"{command} failed: {done.stderr.decode()}")
        stdout.seek(0)
        return stdout.read().decode(), seconds


def peak_megabytes(command, source):
    """Measured by GNU time, as a child of Python would inherit Python's own peak."""
    report = WORK / "peak"
    run(["/usr/bin/time", "--quiet", "-f", "%M", "-o", report, *command], source)
    return int(report.read_text()) * 1024 / 1e6


def require(condition, message):
    if not condition:
        sys.exit(f"wrong: {message}")


def verify(source, output, need_paths=False):
    _, _, wrong = check.score(source, output, need_paths)
    require(not wrong, f"{source.name}, cases {wrong[:10]}")


def table(title, head, rows):
    print(f"\n### {title}\n")
    for row in [head, ["---"] * len(head), *rows]:
        print("| " + " | ".join(map(str, row)) + " |", flush=True)


def ask_tempter(command, source, limit, *flags):
    """Each case's JSON object, on one thread."""
    output, _ = run([TEMPTER, command, *flags, "--json", "--jobs", "1", "--timeout", str(limit)], source)
    return [json.loads(line) for line in output.splitlines()]


def ask_peer(script, source, limit, *flags):
    """Each case's answer and seconds."""
    return run_peer(script, source, "--limit", str(limit), *flags)


def ask_cpsat(source, limit, *most):
    """Each puzzle's number of solutions, and seconds."""
    return run_peer("puzzles_cpsat.py", source, str(limit), *most)


def run_peer(script, source, *arguments):
    install_peers()
    output, _ = run([PYTHON, HERE / "peers" / script, *arguments], source)
    return [(answer, float(seconds)) for answer, seconds in map(str.split, output.splitlines())]


def finished(results):
    return [seconds for answer, seconds in results if answer != "UNKNOWN"]


def total(results, limit):
    """A case without an answer counts as the limit."""
    return sum(finished(results)) + limit * (len(results) - len(finished(results)))
