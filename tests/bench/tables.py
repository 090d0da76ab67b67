#!/usr/bin/python3
"""Measures how reading a trial table grows with its length. See docs/benchmarks.md."""
import random
import sys
import tempfile
from dataclasses import replace
from pathlib import Path
from statistics import mean

from measure import PROUST, Rows, Run, report, run

TRIALS = 500


def score(table: Path, rows: int) -> Run:
    """The mean of as many runs as read 30 million rows, so that each size meets the same noise."""
    draw = random.Random(1)
    session = [f"{trial},{draw.randint(1, 2)},{draw.randint(0, 99)},{draw.random():.3f}\n" for trial in range(TRIALS)]
    with table.open("w") as file:
        file.write("subject,trial,choice,reward,rt\n")
        for subject in range(rows // TRIALS):
            file.writelines(f"p{subject},{row}" for row in session)
    runs = [run(PROUST, "score", table, "--model", "rw", "--json") for _ in range(30_000_000 // rows)]
    return replace(runs[0], cpu=mean(each.cpu for each in runs))


def measure(table: Path) -> Rows:
    small, large = score(table, 1_000_000), score(table, 10_000_000)
    time, memory = large.cpu / small.cpu, large.megabytes / small.megabytes
    yield ("Time for 10 million rows", f"{time:.1f} times that for 1 million ({large.cpu:.1f} s of CPU)",
           "About 10 times", time < 13)
    yield "Their memory", f"{memory:.1f} times ({large.megabytes:.0f} MB)", "About 10 times", memory < 13


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        sys.exit(report(measure(Path(folder) / "trials.csv")))
