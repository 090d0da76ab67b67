"""Figure 3.1."""

from itertools import pairwise
from statistics import mean

from page import Section
from program import Proust, assignments

# Panel, (alpha, beta, gamma), what it should show, and its test on places, retraced and backward.
REGIMES = (
    ("a", (0.1, 1000, 100), "many places", lambda places, retraced, back: places >= 50),
    ("b", (0, 0.1, 100), "routes retraced", lambda places, retraced, back: retraced > 0.5),
    ("c", (8, 2, 2), "few places", lambda places, retraced, back: places <= 15),
    ("d", (1, 1, 10000), "onward only", lambda places, retraced, back: back < 0.02),
)


def describe(path: list[int]) -> tuple[float, float, float]:
    moves = [(a, b) for a, b in pairwise(path) if a != b]
    count = max(len(moves), 1)
    return len(set(path)), (len(moves) - len(set(moves))) / count, sum(b < a for a, b in moves) / count


def regimes(proust: Proust) -> Section:
    section = Section("Paths", """\
Means over 20 seeds of 250 trials. A move is a change of place, and is retraced if it was made before.

**Rule.** (a) At least 50 places. (b) Over half of moves retraced. (c) At most 15 places.
(d) Under 2% of moves go back.""", ["Panel", "alpha, beta, gamma", "Places", "Retraced", "Back"])
    for panel, settings, claim, holds in REGIMES:
        flags = assignments("--set", dict(zip(("alpha", "beta", "gamma"), settings)), "world.")
        runs = [proust.run("schedule", "jativa3", *flags, "--set", "trials=250", "--seed", seed).json
                for seed in range(1, 21)]
        described = [describe([trial["location"] for trial in run["trials"]]) for run in runs]
        places, retraced, back = map(mean, zip(*described))
        section.rows.append([panel, ", ".join(map(str, settings)), f"{places:.1f}",
                             f"{retraced:.0%}", f"{back:.1%}"])
        section.judge(f"Path regime: {claim} (figure 3.1{panel})", [holds(places, retraced, back)])
    return section
