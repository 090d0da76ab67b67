#include "analysis/pilot/tournament.hpp"

#include <algorithm>

#include "analysis/pilot/optimise.hpp"
#include "models/player.hpp"

namespace proust {
namespace {

constexpr int tuning_tasks = 60;

std::vector<Parameter> tunable(const Population& population) {
  std::vector<Parameter> free = population.model->parameters;
  std::erase_if(free, [&](const Parameter& one) { return population.given.contains(one.name); });
  return free;
}

int evaluations_for(const Population& population) {
  const auto free = static_cast<int>(tunable(population).size());
  return free == 0 ? 0 : 20 + 12 * free;
}

Span span_of(const Parameter& parameter) {
  const auto [low, high] = parameter.bounds;
  return {low, high, low > 0 && parameter.log_below >= high};
}

double total_reward(const Model& model, const Parameters& parameters, const Task& task) {
  const Schedule& schedule = task.schedule;
  const auto points =
      play(model, parameters, schedule, task.personal).back().score - schedule.endowment;
  return static_cast<double>(points) / schedule.reward_scale;
}

// Every candidate meets the same tasks with the same random draws, so that luck mostly cancels.
Parameters tune(const Population& population, const std::vector<Task>& tasks, Seed seed,
                const Effort& effort, Tally& tally) {
  const std::vector<Parameter> free = tunable(population);
  const auto parameters_at = [&](const UnitPoint& point) {
    Parameters parameters = population.given;
    for (std::size_t i = 0; i < free.size(); ++i) {
      parameters[std::string(free[i].name)] = span_of(free[i]).value_at(point[i]);
    }
    return complete_parameters(*population.model, parameters);
  };
  if (free.empty()) return parameters_at({});
  const auto reward_at = [&](const UnitPoint& point) {
    const Parameters parameters = parameters_at(point);
    std::vector<double> rewards(tasks.size());
    effort.each(tuning_tasks, tally,
                [&](int i) { rewards[i] = total_reward(*population.model, parameters, tasks[i]); });
    return mean(rewards);
  };
  UnitPoint typical;
  for (const Parameter& parameter : free)
    typical.push_back(span_of(parameter).unit_of(parameter.typical));
  return parameters_at(maximise(reward_at, typical, evaluations_for(population), seed));
}

}  // namespace

Tournament hold_tournament(const Scenario& scenario, const std::vector<Population>& populations,
                           int tasks, const Effort& effort) {
  check_players(tasks);
  int work = tasks;
  for (const Population& population : populations)
    work += tuning_tasks * evaluations_for(population);
  Tally tally(work, effort.progress);

  const Tasks to_tune(scenario, "tuning", populations);
  std::vector<Task> known(tuning_tasks);
  for (int i = 0; i < tuning_tasks; ++i) known[i] = to_tune[i];
  Tournament result{.tuning_tasks = tuning_tasks, .tasks = tasks};
  for (const Population& population : populations) {
    const Parameters tuned = tune(population, known, scenario.seed, effort, tally);
    result.entrants.push_back({population.model->name, tuned});
  }

  const Tasks fresh(scenario, "tournament", populations);
  Groups rewards(populations.size(), std::vector<double>(tasks));
  std::vector<double> chance(tasks);
  std::vector<double> maximum(tasks);
  effort.each(tasks, tally, [&](int i) {
    const Task task = fresh[i];
    for (std::size_t m = 0; m < populations.size(); ++m) {
      rewards[m][i] = total_reward(*populations[m].model, result.entrants[m].parameters, task);
    }
    const double scale = task.schedule.reward_scale;
    for (const ScheduledTrial& trial : task.schedule.trials) {
      for (const int points : trial.payoffs) chance[i] += points / scale / task.schedule.arms;
      maximum[i] +=
          trial.payoffs[std::ranges::max_element(trial.means) - trial.means.begin()] / scale;
    }
  });
  for (std::size_t m = 0; m < populations.size(); ++m)
    result.entrants[m].reward = estimate_mean(rewards[m]);
  result.chance = mean(chance);
  result.maximum = mean(maximum);
  result.paired = paired_anova(rewards);
  result.one_way = one_way_anova(rewards);
  return result;
}

}  // namespace proust
