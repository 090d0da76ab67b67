#!/usr/bin/python3
"""Measures `proust synapse network` against NumPy and SciPy, and checks that they agree.

Needs python3-scipy and libopenblas0-pthread. See docs/benchmarks.md."""
import os

os.environ["OPENBLAS_NUM_THREADS"] = "1"  # A process for each core is faster than BLAS's own threads.

import json
import sys
import tempfile
import time
from multiprocessing import Pool
from pathlib import Path

import numpy as np
from measure import PROUST, Rows, report, run
from numpy.typing import NDArray
from scipy import linalg

Array = NDArray[np.float64]
NETWORKS, N, STEPS, CORES = 50, 100, 1000, 2
TAU_M, TAU_F, TAU_D, U, DT = 0.15, 1.5, 0.2, 0.2, 0.01


def draw(seed: int) -> tuple[Array, Array]:
    random = np.random.default_rng(seed)
    weights = random.normal(size=(N, N))
    weights += weights.T
    return 1.5 * weights / np.abs(linalg.eigvalsh(weights)).max(), random.uniform(2.5, 7.5, N)


def memory(step: Array) -> dict[str, float]:
    """Totals and curves at their best inputs, from all variables and from the neurons, and the spectrum."""
    size = len(step)
    covariance = linalg.solve_discrete_lyapunov(step, np.diag(np.arange(size) < N).astype(float))
    results = {"spectral_radius": float(np.abs(linalg.eigvals(step)).max())}
    responses = np.zeros((STEPS, size))
    for name, read in {"total": size, "total_neurons": N}.items():
        if name == "total_neurons" and size == N:
            break
        precision = np.zeros((size, size))
        precision[:read, :read] = linalg.inv(covariance[:read, :read])
        spatial = linalg.solve_discrete_lyapunov(step.T, precision)[:N, :N]
        responses[0, :N] = linalg.eigh(spatial)[1][:, -1]
        for k in range(1, STEPS):
            responses[k] = step @ responses[k - 1]
        results[name] = float(responses[0, :N] @ spatial @ responses[0, :N])
        results[name + " curve"] = float(((responses @ precision) * responses).sum(axis=1)[10])
    return results


def baseline(seed: int) -> dict[str, float]:
    weights, r = draw(seed)
    u = U * (1 + TAU_F * r) / (1 + U * TAU_F * r)
    x = 1 / (1 + u * TAU_D * r)
    one = np.eye(N)
    jacobian = np.block([[(weights * u * x - one) / TAU_M, weights * x * r / TAU_M, weights * u * r / TAU_M],
                         [np.diag(U * (1 - u)), np.diag(-1 / TAU_F - U * r), 0 * one],
                         [np.diag(-u * x), np.diag(-x * r), np.diag(-1 / TAU_D - u * r)]])
    memory(one + DT / TAU_M * (U * weights - one))
    return memory(np.eye(3 * N) + DT * jacobian)


def measure(folder: Path) -> Rows:
    with Pool(CORES) as pool:
        began = time.perf_counter()
        theirs = pool.map(baseline, range(NETWORKS), chunksize=1)
        seconds = time.perf_counter() - began
    ours = run(PROUST, "synapse", "network", "--networks", NETWORKS, "--threads", CORES, "--json")
    yield (f"{NETWORKS} networks of {N} neurons",
           f"{seconds / ours.elapsed:.1f} times ({ours.elapsed:.1f} s against {seconds:.1f} s), {ours.megabytes:.0f} MB",
           "2 times SciPy's speed, 500 MB", seconds > 2 * ours.elapsed and ours.megabytes < 500)

    for name, numbers in zip(("W.csv", "r.csv"), draw(0)):
        np.savetxt(folder / name, numbers, delimiter=",")
    same = json.loads(run(PROUST, "synapse", "network", "--matrix", folder / "W.csv", "--rates", folder / "r.csv",
                          "--json").output)["dynamic"]
    same |= {"total curve": same["curve"][10], "total_neurons curve": same["curve_neurons"][10]}
    gap = max(abs(same[name] / value - 1) for name, value in theirs[0].items())
    yield "The same network in both", f"They differ by {gap:.0e} at most", "1e-6", gap < 1e-6


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name:
        sys.exit(report(measure(Path(name))))
