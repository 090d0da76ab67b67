"""Tables 2.1-2.7 and figures 2.4-2.5."""

from statistics import mean, stdev

from page import Section
from players import FIRST, GAMMA, MODELS, PLAYERS, SECOND, SECOND_PER_POINT, recover
from program import Proust

EXPERIMENTS = (FIRST, SECOND, SECOND_PER_POINT)


def parameters(proust: Proust) -> Section:
    section = Section("Recovery", f"""\
Experiment 1 is `daw2006` and experiment 2 is `bornstein2017`. {PLAYERS} players of each model use the
thesis's parameters, with `gamma` = {GAMMA}. The thesis gives no unit for `beta`, so experiment 2 is
run with it per win and per point (five times larger). Tables 2.2, 2.4 and 2.6 fit rivals to
`hybrid`'s players; the next section compares those fits by BIC.

**Rule.** A parameter is recovered if the root mean square error of its estimates is at most 0.2,
or for `beta` a quarter of its value. This judges single players: a mean estimate can be close while
the spread fails. Values start at 0, although every reward in experiment 1 is positive.""",
                      ["Task", "Model", "True → mean estimate (SD); misses in bold"])
    for experiment in EXPERIMENTS:
        checks = []
        for model in MODELS:
            cells = []
            for name, true in experiment.players[model].items():
                fitted = recover(proust, experiment).json["parameters"][model][name]["fitted"]
                error = mean((value - true) ** 2 for value in fitted) ** 0.5
                checks.append(error <= (true / 4 if name == "beta" else 0.2))
                cell = f"`{name}` {true:g} → {mean(fitted):.2f} ({stdev(fitted):.2f})"
                cells.append(cell if checks[-1] else f"**{cell}**")
            section.rows.append([experiment.name, f"`{model}`", ", ".join(cells)])
        section.judge(f"Parameters are recovered (Tables 2.1-2.7): {experiment.name}", checks)
    return section


def confusion(proust: Proust) -> Section:
    section = Section("Confusion", """\
The same players, fitted by every model. A cell is the mean BIC less that of the model that played,
then the share of players won. In the thesis's appendix A, `rw` trails `hybrid` on `hybrid`'s players
by 5.1 in experiment 1 and 19.1 in experiment 2.

**Rule.** A model is identified if it has the lowest mean BIC on its own players.""",
                      ["Task", "Played", *(f"`{model}`" for model in MODELS)])
    for experiment in EXPERIMENTS:
        result = recover(proust, experiment).json
        gaps, wins = result["bic_differences"], result["confusion"]
        for played in MODELS:
            section.rows.append([experiment.name, f"`{played}`", *(
                f"{gaps[played][m]:+.1f} ({wins[played][m]:.0%})" for m in MODELS)])
        section.judge(f"BIC identifies each model (figures 2.4-2.5): {experiment.name}",
                      [min(gaps[played].values()) >= 0 for played in MODELS])
    return section
