#!/usr/bin/python3
"""Measures `proust memory` on a large random task. See docs/benchmarks.md."""
import random
import sys
import tempfile
from pathlib import Path

from measure import PROUST, Rows, report, run

STATES, OBSERVATIONS, MOVES = 10_000, 100, 3


def sparse_task() -> str:
    draw = random.Random(1)
    states = [f's{i} = "o{draw.randrange(OBSERVATIONS)}"' for i in range(STATES)]
    moves = [f"s{i} = {[f's{j}' for j in draw.sample(range(STATES), MOVES)]}" for i in range(STATES)]
    return "\n".join(["[states]", *states, "[moves]", *moves])


def measure(task: Path) -> Rows:
    task.write_text(sparse_task())
    for strategy in ("cue, advance 1", "cue, advance 3", "hold, move 2, cue held, advance 1"):
        result = min((run(PROUST, "memory", task, "--strategy", strategy, "--json") for _ in range(3)),
                     key=lambda each: each.elapsed)
        yield (f"`{strategy}`", f"{result.elapsed:.2f} s ({result.cpu:.2f} s of CPU), {result.megabytes:.0f} MB",
               "1 s, 200 MB", result.elapsed < 1 and result.megabytes < 200)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        sys.exit(report(measure(Path(folder) / "sparse.toml")))
