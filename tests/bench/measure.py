"""What the benchmarks share: timing a whole process, and printing figures beside their targets."""
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

PROUST = Path(__file__).parent.parent.parent / "build" / "proust"
Rows = Iterator[tuple[str, str, str, bool]]  # the work, what was measured, the target, whether it was met


@dataclass
class Run:
    elapsed: float
    cpu: float
    megabytes: float
    output: bytes


def run(*command: object) -> Run:
    """The whole process: its start, its reading and its printing too."""
    with tempfile.TemporaryFile() as output:
        began = time.perf_counter()
        process = subprocess.Popen([str(word) for word in command], stdout=output,
                                   env=os.environ | {"OPENBLAS_NUM_THREADS": "1"})
        _, status, usage = os.wait4(process.pid, 0)
        elapsed = time.perf_counter() - began
        if status != 0:
            sys.exit(f"failed: {process.args}")
        output.seek(0)
        return Run(elapsed, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024, output.read())


def report(rows: Rows) -> int:
    """Prints a table as it is measured. Returns 1 if a target is missed."""
    missed = False
    print("| Work | Measured | Target |\n|---|---|---|")
    for work, measured, target, met in rows:
        print(f"| {work} | {measured} | {target}{'' if met else ' (missed)'} |", flush=True)
        missed |= not met
    return int(missed)
