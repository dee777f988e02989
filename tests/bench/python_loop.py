"""`python_loop.py THREADS FILE` reads and solves every case. It prints the seconds that took, and the answers."""
import pathlib
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import tempter


def answers(cases):
    return [tempter.solve(case).answer for case in cases]


started, threads = time.perf_counter(), int(sys.argv[1])
cases = tempter.read(pathlib.Path(sys.argv[2]))
share = -(-len(cases) // threads)
with ThreadPoolExecutor(threads) as pool:
    parts = list(pool.map(answers, (cases[first:first + share] for first in range(0, len(cases), share))))
print(time.perf_counter() - started, *(answer for part in parts for answer in part), sep="\n")
