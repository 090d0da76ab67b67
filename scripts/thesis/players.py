"""The simulated players of the thesis's chapter 2, and their recoveries."""

from dataclasses import dataclass

from program import SEED, Output, Proust, assignments, models_flag

GAMMA = 0.7
PLAYERS = 50
MODELS = ("rw", "time_constants", "sampling", "hybrid")
Parameters = dict[str, float]

# Tables 2.1, 2.3, 2.5 and 2.7.
FOUR_ARMS: dict[str, Parameters] = {
    "rw": {"alpha": 0.77, "beta": 8.7, "beta_c": 0.65},
    "time_constants": {"alpha": 0.77, "alpha_2": 0.3, "w": 0.5, "beta": 8.7, "beta_c": 0.65},
    "sampling": {"alpha": 0.72, "beta": 9.01, "beta_c": 0.65},
    "hybrid": {"alpha": 0.77, "w": 0.4, "beta_b": 0.52, "beta": 8.7, "beta_c": 0.65},
}
TWO_ARMS: dict[str, Parameters] = {
    "rw": {"alpha": 0.55, "beta": 1.74, "beta_c": 0.12},
    "time_constants": {"alpha": 0.55, "alpha_2": 0.3, "w": 0.5, "beta": 1.75, "beta_c": 0.12},
    "sampling": {"alpha": 0.53, "alpha_e": 0.438, "beta": 2.28, "beta_c": 0.56},
    "hybrid": {"alpha": 0.55, "w": 0.4, "beta_b": 0.52, "beta": 1.75, "beta_c": 0.12},
}


@dataclass(frozen=True)
class Experiment:
    name: str
    scenario: str
    players: dict[str, Parameters]


def per_point(players: dict[str, Parameters], win: int) -> dict[str, Parameters]:
    """proust's beta is per win. This reads the thesis's beta as per point."""
    return {model: {**values, "beta": values["beta"] * win} for model, values in players.items()}


FIRST = Experiment("Experiment 1", "daw2006", FOUR_ARMS)
SECOND = Experiment("Experiment 2", "bornstein2017", TWO_ARMS)
SECOND_PER_POINT = Experiment("Experiment 2, beta per point", "bornstein2017", per_point(TWO_ARMS, 5))


def recover(proust: Proust, experiment: Experiment) -> Output:
    values = [word for model in MODELS
              for word in assignments("--param", experiment.players[model], f"{model}.")]
    return proust.run("recover", experiment.scenario, *models_flag(MODELS), *values, "--param",
                      f"gamma={GAMMA}", "--subjects", PLAYERS, "--seed", SEED, "--svg", ".")
