#!/usr/bin/python3
"""Measures the piloting commands on two threads. See docs/benchmarks.md."""
import json
import sys

from measure import PROUST, Rows, report, run

WORK = (
    ("A recovery of 5 models by 100 players", 30, "recover returns"),
    ("A tournament of 3 models", 15, "tournament returns --models rw,episodic,hybrid"),
    ("A design search", 120, "design jativa4 --models rw,hybrid_sharp"),
)


def measure() -> Rows:
    for work, limit, command in WORK:
        result = run(PROUST, *command.split(), "--threads", 2, "--json")
        yield (work, f"{result.elapsed:.1f} s, {result.megabytes:.0f} MB", f"{limit} s, 500 MB",
               result.elapsed < limit and result.megabytes < 500)
        design = json.loads(result.output)
        if "gain" in design:
            yield ("Players that it identifies, on fresh seeds",
                   f"{design['found']['identified']:.1%}, from {design['start']['identified']:.1%}",
                   "A clear gain", design["gain_interval"][0] > 0)


if __name__ == "__main__":
    sys.exit(report(measure()))
