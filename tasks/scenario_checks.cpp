#include "tasks/scenario_checks.hpp"

#include "tasks/input_error.hpp"
#include "tasks/probes.hpp"
#include "tasks/rewards.hpp"

namespace proust {
namespace {

void check_world(const Scenario& scenario) {
  const World& world = scenario.world;
  if (!world.fixed && world.alpha + world.beta == 0) {
    throw InputError(
        "{}: with `world.alpha` and `world.beta` both 0 the path has no first move. Raise one, or "
        "set `world.fixed = true`.",
        scenario.origin_of({"world.alpha", "world.beta"}));
  }
}

void check_rewards(const Scenario& scenario) {
  const Rewards& rewards = scenario.rewards;
  const std::string centre = scenario.origin_of({"rewards.centre", "arms"});
  const auto* numbers = std::get_if<std::vector<double>>(&rewards.centre);
  if (numbers != nullptr && numbers->size() != 1 && std::ssize(*numbers) != scenario.arms) {
    throw InputError("{}: `rewards.centre` has {} numbers for {} arms. Give one, or one per arm.",
                     centre, numbers->size(), scenario.arms);
  }
  if (rewards.centre == Centres{CentreRule::Waves} && scenario.arms != 2) {
    throw InputError(R"({}: "waves" has centres for 2 arms, not {}. Use "random" or numbers.)",
                     centre, scenario.arms);
  }
  if (rewards.payoff == Payoff::Bernoulli && loss_of(rewards) >= rewards.win) {
    throw InputError("{}: `rewards.loss` is {}, and must be below `rewards.win`, which is {}",
                     scenario.origin_of({"rewards.loss"}), loss_of(rewards), rewards.win);
  }
  if (rewards.payoff == Payoff::Bernoulli && rewards.balanced && loss_of(rewards) >= 0) {
    throw InputError("{}: chance cannot earn zero unless `rewards.loss` is negative",
                     scenario.origin_of({"rewards.balanced", "rewards.loss"}));
  }
  const auto bounds = bounds_of(rewards);
  if (!bounds) return;
  const std::string origin = scenario.origin_of({"rewards.bounds", "rewards.centre"});
  if (bounds->low == bounds->high) {
    throw InputError(
        "{}: `rewards.bounds` leave no room. For a constant mean set `rewards.drift = 0`.", origin);
  }
  if (rewards.payoff == Payoff::Bernoulli && (bounds->low < 0 || bounds->high > 1)) {
    throw InputError("{}: a Bernoulli mean is a chance, so `rewards.bounds` must lie within 0 to 1",
                     origin);
  }
  for (const double number : numbers != nullptr ? *numbers : std::vector<double>{}) {
    if (number < bounds->low || number > bounds->high) {
      throw InputError("{}: `rewards.centre` is {}, and must lie within the bounds, {} to {}",
                       origin, number, bounds->low, bounds->high);
    }
  }
}

}  // namespace

std::string Scenario::origin_of(std::initializer_list<const char*> keys) const {
  std::string places;
  for (const char* key : keys) {
    if (origins.contains(key)) places += (places.empty() ? "" : " and ") + origins.at(key);
  }
  return places.empty() ? source.name : places;
}

void check_scenario(const Scenario& scenario) {
  check_world(scenario);
  check_rewards(scenario);
  check_probes(scenario);
}

}  // namespace proust
