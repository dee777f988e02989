"""Arrays, lists and networkx graphs as puzzles."""
import pickle
import subprocess
import sys

import networkx
import numpy
import pytest
import tempter

ROWS = ["S..", ".X.", "..D", "..."]
WALLS = numpy.array([[sign == "X" for sign in row] for row in ROWS])
ENDS = {"legend": "free=0 wall=1", "start": (1, 1), "door": numpy.array([3, 3])}


@pytest.mark.parametrize(("grid", "options"), [
    (ROWS, {}),
    (tuple(ROWS), {}),
    ([list(row) for row in ROWS], {}),
    (numpy.array(ROWS), {}),
    (numpy.array([list(row) for row in ROWS], dtype="S1"), {}),
    ([row.replace(".", " ").replace("X", "█") for row in ROWS], {"legend": "free=space wall=█"}),
    (WALLS, ENDS),
    (WALLS.tolist(), ENDS),
    (WALLS.astype(numpy.uint8), ENDS),
    (WALLS.astype(numpy.float32), ENDS),
    (list(WALLS.astype(int)), ENDS),
])
def test_a_grid_in_any_form_is_the_same_maze(grid, options):
    assert tempter.read(grid, **options) == [{"rows": ROWS}]


def test_a_missing_value_is_a_blank():
    for level in (numpy.array([[1, numpy.nan], [4, numpy.nan]]), [[1, None], [4, None]]):
        assert tempter.solve(level, rules="numbrix").moves == "RDL"


@pytest.mark.parametrize("grid", [[], [[]], ["S.", "D"], WALLS, numpy.zeros((2, 2, 2, 2)), networkx.Graph()])
def test_what_is_no_maze_is_refused(grid):
    with pytest.raises(ValueError):
        tempter.solve(grid, steps=1)


def test_results_are_in_the_graphs_own_nodes():
    nodes = [(0, 1), "(0, 1)", -1, "-1", 7, "7", numpy.int64(8), 2.5, frozenset([1]), 2**70]
    graph, ends = networkx.path_graph(nodes), {"start": nodes[0], "door": nodes[-1]}
    outcome = pickle.loads(pickle.dumps(tempter.solve(graph, fill=True, **ends)))
    assert outcome.path == tempter.longest(graph, **ends).path == nodes
    assert "YES</title>" in outcome._repr_svg_()
    listed = tempter.paths(graph, 5, fill=True)
    assert listed.paths in ([nodes, nodes[::-1]], [nodes[::-1], nodes])
    assert listed.starts == [path[0] for path in listed.paths]
    with pytest.raises(ValueError, match=r'--start: the graph has no node "\(9, 9\)"'):
        tempter.longest(graph, start=(9, 9))


def test_a_graph_has_the_paths_that_networkx_lists():
    graph = networkx.grid_2d_graph(3, 4)
    expected = len(list(networkx.all_simple_paths(graph, (0, 0), (2, 3))))
    graph.add_node("alone")
    for same in (graph, networkx.MultiGraph([*graph.edges, *graph.edges])):
        assert tempter.count(same, all=True, start=(0, 0), door=(2, 3)) == expected
    assert tempter.count(graph, steps=0) == 13
    with pytest.raises(ValueError, match="directed"):
        tempter.count(graph.to_directed(), all=True)


def test_samples_and_counts_by_cell_are_in_the_graphs_own_nodes_and_are_drawn():
    graph, ends = networkx.grid_2d_graph(3, 4), {"start": (0, 0), "door": (2, 3), "steps": 7}
    paths = [path for path in networkx.all_simple_paths(graph, (0, 0), (2, 3)) if len(path) == 8]
    counts = pickle.loads(pickle.dumps(tempter.count_by_cell(graph, **ends)))
    assert counts.count == len(paths)
    assert counts.by_cell == {node: sum(node in path for path in paths) for node in graph}
    assert f"Paths: {len(paths)}</title>" in counts._repr_svg_() and counts._repr_svg_().count(">100<") == 2
    samples = tempter.sample(graph, 200, seed=1, **ends)
    assert set(map(tuple, samples.paths)) == set(map(tuple, paths))
    assert "Sample 1 of 200" in samples._repr_svg_()


def test_counts_by_cell_of_an_array_are_ints_and_no_path_is_drawn_too():
    counts = tempter.count_by_cell(numpy.zeros((9, 9)), legend="free=0", start=(1, 1), door=(9, 9), all=True)
    assert counts.by_cell[0][0] == counts.count == 3266598486981642
    none = tempter.count_by_cell(["S.", ".D"], steps=3)
    assert not none and "Paths: 0" in none._repr_svg_() and not tempter.sample(["S.", ".D"], steps=3)


def test_neither_library_is_needed():
    script = "import sys, tempter; tempter.solve(['SD'], steps=1); assert not {'numpy', 'networkx'} & set(sys.modules)"
    subprocess.run([sys.executable, "-c", script], check=True)
