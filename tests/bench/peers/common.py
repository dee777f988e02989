"""Input, cheap checks, time limit and witness check shared by the Python peers."""
import argparse
import multiprocessing
import resource
import signal
import sys
import time
from collections import deque, namedtuple

# adj: cell -> neighbours; s, d: cells; t: steps. A cell is (row, column).
Maze = namedtuple("Maze", "adj s d t")


def read_cases(text):
    tokens = iter(text.split())
    for first in tokens:
        n, m, t = int(first), int(next(tokens)), int(next(tokens))
        if n == m == t == 0:
            return
        body = ""
        while len(body) < n * m:
            body += next(tokens)
        if len(body) != n * m or body.count("S") != 1 or body.count("D") != 1:
            sys.exit("malformed maze")
        yield [body[r * m:(r + 1) * m] for r in range(n)], t


def colour(v):
    return (v[0] + v[1]) & 1


def colour_needs(s, t):
    """A t-step path alternates colours: how many cells it takes of each."""
    return {colour(s): t // 2 + 1, 1 - colour(s): (t + 1) // 2}


def adjacency(cells):
    return {(r, c): [w for w in ((r - 1, c), (r, c - 1), (r, c + 1), (r + 1, c)) if w in cells]
            for r, c in sorted(cells)}


def distances(adj, source):
    dist, queue = {source: 0}, deque([source])
    while queue:
        v = queue.popleft()
        for w in adj[v]:
            if w not in dist:
                dist[w] = dist[v] + 1
                queue.append(w)
    return dist


def on_some_path(adj, s, d):
    """Cells on a simple s-d path: the biconnected block of a virtual edge s-d."""
    order, low, kept = {s: 0, d: 1}, {d: 0}, [s, d]
    stack = [(d, iter(adj[d]), 1)]
    while stack:
        v, rest, mark = stack[-1]
        for w in rest:
            if w not in order:
                order[w] = low[w] = len(order)
                stack.append((w, iter(adj[w]), len(kept)))
                kept.append(w)
                break
            low[v] = min(low[v], order[w])
        else:
            stack.pop()
            if stack:
                parent = stack[-1][0]
                if low[v] >= order[parent]:
                    del kept[mark:]
                low[parent] = min(low[parent], low[v])
    return set(kept)


def prepare(rows, t, prune):
    """The maze for the engine, or None where a cheap check already says NO."""
    cells = {(r, c) for r, row in enumerate(rows) for c, ch in enumerate(row) if ch != "X"}
    s, d = (next((r, row.index(ch)) for r, row in enumerate(rows) if ch in row) for ch in "SD")
    if (colour(s) + colour(d) + t) & 1 or not 0 < t < len(cells):
        return None
    adj = adjacency(cells)
    from_s = distances(adj, s)
    if d not in from_s:
        return None
    if not prune:
        return Maze(adjacency(set(from_s)), s, d, t)
    if from_s[d] > t:
        return None
    from_d = distances(adj, d)
    cells = on_some_path(adjacency({v for v in from_s if from_s[v] + from_d[v] <= t}), s, d)
    if any(sum(colour(v) == k for v in cells) < need for k, need in colour_needs(s, t).items()):
        return None
    return Maze(adjacency(cells), s, d, t)


def check_witness(maze, edges):
    used = {}
    for u, v in edges:
        assert v in maze.adj[u], "witness leaves the maze"
        used.setdefault(u, []).append(v)
        used.setdefault(v, []).append(u)
    assert len(edges) == maze.t == distances(used, maze.s)[maze.d], "witness is no t-step path"


def child(pipe, solve, rows, t, args, memory):
    # SIGALRM's default action ends this process even inside native code.
    signal.setitimer(signal.ITIMER_REAL, args.limit)
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    if memory:
        resource.setrlimit(resource.RLIMIT_AS, (memory, memory))
    start = time.perf_counter()
    maze = prepare(rows, t, not args.no_prune)
    edges = solve(maze, args) if maze else None
    seconds = time.perf_counter() - start
    signal.setitimer(signal.ITIMER_REAL, 0)
    if args.count:
        pipe.send((edges or 0, seconds))
        return
    if edges is not None:
        check_witness(maze, edges)
    pipe.send(("NO" if edges is None else "YES", seconds))


def main(solve, doc, options=None, memory=None):
    """solve(maze, args) returns the path's edges, or None when it proved there is none.

    A peer that adds a --count option returns the number of paths under it.
    """
    parser = argparse.ArgumentParser(description=doc)
    parser.add_argument("--limit", type=float, default=60, help="wall seconds per case")
    parser.add_argument("--workers", type=int, default=1)
    parser.add_argument("--no-prune", action="store_true",
                        help="only the parity, free-cell and connectivity checks before the engine")
    parser.set_defaults(count=False)
    if options:
        options(parser)
    args = parser.parse_args()
    if args.limit <= 0 or args.workers < 1:
        parser.error("--limit and --workers must be positive")
    fork = multiprocessing.get_context("fork")
    for rows, t in read_cases(sys.stdin.read()):
        receive, send = fork.Pipe(duplex=False)
        process = fork.Process(target=child, args=(send, solve, rows, t, args, memory))
        start = time.perf_counter()
        process.start()
        send.close()
        try:
            answer, seconds = receive.recv()
        except EOFError:
            answer, seconds = "UNKNOWN", time.perf_counter() - start
        process.join()
        receive.close()
        if answer == "UNKNOWN" and process.exitcode != -signal.SIGALRM:
            print(f"engine ended before the limit, status {process.exitcode}", file=sys.stderr)
        print(f"{answer} {seconds:.4f}", flush=True)
