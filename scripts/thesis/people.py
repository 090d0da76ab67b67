"""Tables 2.9-2.11, figures 2.8-2.9 and appendix B, on a data file."""

from pathlib import Path

from page import Section
from players import GAMMA, MODELS
from program import Proust, models_flag

CREDITS = {"noh2023.csv": " ([Noh et al. 2023](analyse.md#which-model-wins-on-real-data))"}


def fits(proust: Proust, data: Path) -> Section:
    section = Section("Fits to people", f"""\
Fits to `{data.name}`{CREDITS.get(data.name, "")}, with `gamma` = {GAMMA}. These are not the thesis's participants, so this tests
whether its results generalise. In its experiment 2, `hybrid` leads `sampling` by 5.46 BIC points, and
`episodic` leads `episodic_q` by 2.71.

**Rule.** Two checks: the claimed winner has a lower mean BIC than its rival, and a protected
exceedance above 0.95 in its comparison (the first four models, or the last two).""",
                      ["Model", "Mean BIC", "People won outright", "Protected exceedance"])
    for models, winner, rival, source in ((MODELS, "hybrid", "sampling", "Tables 2.9-2.11"),
                                          (("episodic", "episodic_q"), "episodic", "episodic_q", "appendix B")):
        result = proust.run("fit", data, *models_flag(models), "--param", f"gamma={GAMMA}").json
        group = {entry["model"]: entry for entry in result["group"]}
        section.rows += [[f"`{model}`", f"{entry['bic'] / result['subjects_compared']:.1f}", str(entry["wins"]),
                          f"{entry['protected_exceedance']:.3f}"] for model, entry in group.items()]
        section.judge(f"`{winner}` fits people better than `{rival}` ({source})",
                      [group[winner]["bic"] < group[rival]["bic"], group[winner]["protected_exceedance"] > 0.95])
    return section


def probe_effect(proust: Proust, data: Path) -> Section:
    section = Section("The probe effect in people", """\
The probe effect at t, t + 1 and t + 2, for people and for the models fitted to them.

**Rule.** For each reward and delay, `hybrid`'s mean is nearer to people's than `sampling`'s is.""",
                      ["Source", "Good reward", "Bad reward"])
    result = proust.run("behaviour", data, *models_flag(("sampling", "hybrid")), "--param", f"gamma={GAMMA}").json
    means = {}
    for source in result["sources"]:
        sides = [[at["value"] for at in source["probe_effect"][side]] for side in ("good", "bad")]
        section.rows.append([source["source"], *(", ".join(f"{v:+.3f}" for v in side) for side in sides)])
        means[source["source"]] = sides[0] + sides[1]
    section.judge("`hybrid`'s probe effect is nearer people's than `sampling`'s (figures 2.8-2.9)", [
        abs(hybrid - people) < abs(sampling - people)
        for people, hybrid, sampling in zip(means["people"], means["hybrid"], means["sampling"])])
    return section
