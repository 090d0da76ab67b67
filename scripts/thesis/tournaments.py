"""Figures 3.17-3.20 and Tables 3.5-3.8."""

from page import LEVEL, Section, yes
from program import SEED, Proust, models_flag, tukey

MODELS = ("rw", "hybrid", "episodic")
# The thesis's winner, rewards in the order of MODELS and w, then our printed and described scenarios.
PUBLISHED = (
    ("rw", (118, 99, 98), 0.67, ("jativa1",)),
    ("hybrid", (159, 162, 151), 0.68, ("jativa2", "excursions")),
    ("hybrid", (141, 152, 136), 0.45, ("jativa3", "journey")),
    ("episodic", (146, 157, 184), 0.15, ("jativa4", "returns")),
)


def tournaments(proust: Proust) -> Section:
    section = Section("Tournaments", """\
Total reward on 100 fresh tasks, tuned with `beta_c` = 0 as in Tables 3.5-3.8. `jativa1` to `jativa4`
have the printed path parameters; `excursions`, `journey` and `returns` follow the descriptions. The
thesis gives no drift or noise, so compare orders, not totals. `hybrid` contains both its rivals, so
it cannot truly lose to them: such a loss is a failure of tuning, here or in the thesis.

**Rule.** At each `gamma`, the claimed winner must beat each rival by the paired Tukey test at 0.05.
Where `rw` or `episodic` is the claimed winner, only the other of the two counts as a rival.""",
                      ["Scenario", "`gamma`", *(f"`{m}`" for m in MODELS), "Chance", "Maximum", "`w`", "Passes"])
    for number, (winner, rewards, w, scenarios) in enumerate(PUBLISHED, 1):
        section.rows.append([f"*Thesis, {number}*", "", *map(str, rewards), "", "", str(w), ""])
        rivals = [model for model in MODELS if model not in (winner, "hybrid")]
        for scenario in scenarios:
            checks = []
            for gamma in (1, 0.7):
                run = proust.run("tournament", scenario, *models_flag(MODELS), "--param", f"gamma={gamma:g}",
                                 "--param", "beta_c=0", "--seed", SEED, "--svg", ".")
                by_name = {entry["model"]: entry for entry in run.json["models"]}
                tests = [tukey(run.json["anova"], winner, rival) for rival in rivals]
                checks.append(all(lead > 0 and p < LEVEL for lead, p in tests))
                totals = [*(by_name[m]["reward"] for m in MODELS), run.json["chance"], run.json["maximum"]]
                section.rows.append([f"`{scenario}`", str(gamma), *(f"{total:.1f}" for total in totals),
                                     f"{by_name['hybrid']['parameters']['w']:.2f}", yes(checks[-1])])
                if scenario in ("jativa4", "returns") and gamma == 1:
                    section.figures[f"tournament-on-{scenario}"] = min(run.folder.glob("*.svg"))
            beaten = " and ".join(f"`{rival}`" for rival in rivals)
            section.judge(f"`{winner}` beats {beaten} (figure 3.{16 + number}): `{scenario}`", checks)
    return section
