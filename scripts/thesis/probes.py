"""Figures 2.6-2.7."""

from page import Section
from players import GAMMA, MODELS, TWO_ARMS, per_point
from program import SEED, Json, Proust, assignments


def effect(proust: Proust, model: str, values: dict[str, float]) -> Json:
    values = {**values, "gamma": GAMMA} if model == "hybrid" else values
    played = proust.run("simulate", "jativa_probes", "--model", model, *assignments("--param", values),
                        "--subjects", 100, "--seed", SEED, "--out", "players.csv")
    result = proust.run("behaviour", played.folder / "players.csv", "--models", "none").json
    return result["sources"][0]["probe_effect"]


def probe_effect(proust: Proust) -> Section:
    section = Section("The probe effect", """\
100 players of each model on `jativa_probes`, with experiment 2's parameters. A cell is how often the
reminded choice is repeated, less chance, at t, t + 1 and t + 2. At t the thesis has +0.44 for `hybrid`,
+0.31 for `sampling` and +0.04 for `rw` after a good reward, and -0.29, -0.18 and 0 after a bad one.

**Rule.** At t, `hybrid`'s 95% interval must lie wholly above each rival's after a good reward, and
wholly below after a bad one.""", ["`beta`", "Model", "Good reward", "Bad reward"])
    for unit, players in (("per win", TWO_ARMS), ("per point", per_point(TWO_ARMS, 10))):
        effects = {model: effect(proust, model, players[model]) for model in MODELS}
        for model, measured in effects.items():
            section.rows.append([unit, f"`{model}`", *(
                ", ".join(f"{at['value']:+.2f}" for at in measured[side]) for side in ("good", "bad"))])
        hybrid = effects.pop("hybrid")
        section.judge(f"Probes sway `hybrid` most (figures 2.6-2.7): beta {unit}", [
            high[side][0]["interval"][0] > low[side][0]["interval"][1] for rival in effects.values()
            for side, high, low in (("good", hybrid, rival), ("bad", rival, hybrid))])
    return section
