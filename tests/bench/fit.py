#!/usr/bin/python3
"""Measures `proust fit` against baseline.py, and how it scales. See docs/benchmarks.md.

Needs python3-numba and python3-scipy. Exits with 1 if a target is missed."""
import argparse
import csv
import json
import os
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

HERE = Path(__file__).parent
Row = tuple[str, str, str, bool]  # the work, what was measured, the target, whether it was met


@dataclass
class Run:
    seconds: float
    megabytes: float
    output: bytes


def run(*command: object) -> Run:
    """The whole process: its start, its reading and its printing too."""
    with tempfile.TemporaryFile() as output:
        began = time.perf_counter()
        process = subprocess.Popen([str(word) for word in command], stdout=output)
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - began
        if status != 0:
            sys.exit(f"failed: {process.args}")
        output.seek(0)
        return Run(seconds, usage.ru_maxrss / 1024, output.read())


def fit(proust: Path, table: Path, models: str, threads: int = 1, repeats: int = 3) -> Run:
    """The quickest of a few runs."""
    runs = (run(proust, "fit", table, "--models", models, "--threads", threads, "--json") for _ in range(repeats))
    return min(runs, key=lambda each: each.seconds)


def against_baseline(proust: Path, table: Path) -> list[Row]:
    rows: list[Row] = []
    for model, target in (("rw", 25), ("hybrid", 150)):
        theirs = json.loads(run(sys.executable, HERE / "baseline.py", table, model).output)
        ours = fit(proust, table, model, repeats=5)
        ratio = theirs["seconds"] / ours.seconds
        measured = f"{ratio:.0f} times ({ours.seconds:.3f} s against {theirs['seconds']:.2f} s)"
        rows.append((f"`{model}`", measured, f"{target} times the baseline", ratio >= target))
        fits = json.loads(ours.output)["fits"]
        leads = [each["log_likelihood"] - theirs["log_likelihood"][each["subject"]] for each in fits]
        measured = f"{max(0, -min(leads)):.0e} below at worst; over 0.01 above for {sum(x > 0.01 for x in leads)}"
        rows.append((f"Optima of `{model}`", measured, "never 0.01 below", min(leads) > -0.01))
    one, two = (fit(proust, table, "all", threads, repeats=1) for threads in (1, 2))
    share, gain, same = one.seconds / theirs["seconds"], one.seconds / two.seconds, one.output == two.output
    return rows + [
        ("All models", f"{share:.2f} ({one.seconds:.1f} s)", "0.25 of the baseline's `hybrid`", share <= 0.25),
        ("Two threads", f"{gain:.2f} times, {'same' if same else 'DIFFERENT'} output", "1.8 times", gain >= 1.8 and same),
    ]


def more_subjects(proust: Path, table: Path, folder: Path) -> list[Row]:
    larger = folder / "larger.csv"
    with larger.open("w", newline="") as file:
        writer = None
        for copy in range(10):
            with table.open(newline="") as original:
                for row in csv.DictReader(original):
                    if writer is None:
                        writer = csv.DictWriter(file, list(row))
                        writer.writeheader()
                    writer.writerow(row | {"subject": f"{row['subject']}-{copy}"})
    small, large = (fit(proust, each, "rw,episodic,hybrid", repeats=1) for each in (table, larger))
    ratio = large.seconds / small.seconds
    measured = f"{ratio:.1f} times the time, {large.megabytes:.0f} MB"
    return [("Ten times the subjects", measured, "about 10 times, 300 MB", ratio < 12 and large.megabytes < 300)]


def longer_sessions(proust: Path, folder: Path) -> list[Row]:
    def simulated(trials: int, subjects: int) -> Path:
        path = folder / f"{trials}-{subjects}.csv"
        run(proust, "simulate", "returns", "--model", "hybrid", "--set", f"trials={trials}",
            "--subjects", subjects, "--out", path)
        return path

    whole = fit(proust, simulated(3000, 1), "all", repeats=1)
    measured = f"{whole.seconds:.0f} s, {whole.megabytes:.0f} MB"
    rows: list[Row] = [("3,000 trials, all models", measured, "500 MB", whole.megabytes < 500)]
    for model, subjects, power in (("rw", 40, 1), ("sampling", 2, 1), ("hybrid", 4, 2)):
        short, long = (fit(proust, simulated(trials, subjects), model, repeats=1) for trials in (750, 3000))
        ratio = long.seconds / short.seconds
        rows.append((f"Four times the trials, `{model}`", f"{ratio:.1f} times the time",
                     f"about {4**power} times", ratio < 1.5 * 4**power))
    return rows


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("table", type=Path, nargs="?", help="a trial table; by default, 32 simulated players")
    parser.add_argument("--proust", type=Path, default=HERE.parent.parent / "build" / "proust")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        table = options.table or folder / "players.csv"
        if not options.table:  # Its rewards are all -1 or 1 when scaled, as baseline.py would scale them.
            run(options.proust, "simulate", "bornstein2017", "--model", "hybrid", "--draw", "--subjects", 32,
                "--out", table)
        rows = (against_baseline(options.proust, table) + more_subjects(options.proust, table, folder)
                + longer_sessions(options.proust, folder))
    print("| Work | Measured | Target |\n|---|---|---|")
    for work, measured, target, met in rows:
        print(f"| {work} | {measured} | {target}{'' if met else ' (missed)'} |")
    return 0 if all(met for *_, met in rows) else 1


if __name__ == "__main__":
    sys.exit(main())
