"""plot.py TIMES.json PLOT.svg LIMIT: cases solved against time, from each solver's list of seconds."""
import json
import pathlib
import sys

from matplotlib import pyplot

SOONEST = 1e-4


def main(times, plot, limit):
    pyplot.rcParams.update({"svg.fonttype": "none", "svg.hashsalt": "tempter", "font.size": 11})
    figure, axes = pyplot.subplots(figsize=(7.5, 4.2), layout="constrained")
    for solver, seconds in json.loads(pathlib.Path(times).read_text()).items():
        axes.step([SOONEST, *sorted(max(s, SOONEST) for s in seconds), float(limit)],
                  [*range(len(seconds) + 1), len(seconds)], where="post",
                  label=f"{solver} ({len(seconds)})", linewidth=2.6 if solver == "tempter" else 1.4)
    axes.set(xscale="log", xlim=(SOONEST, float(limit)), ylim=(0, None), title="The large set, on one thread",
             xlabel="seconds allowed for each case", ylabel="cases solved")
    axes.grid(alpha=0.3)
    axes.legend(loc="upper left")
    figure.savefig(plot, metadata={"Date": None, "Creator": None})


if __name__ == "__main__":
    main(*sys.argv[1:])
