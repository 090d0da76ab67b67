#include "models/history.hpp"

#include <cmath>

#include "tasks/input_error.hpp"

namespace proust {
namespace {

void mark_last_showings(std::vector<Step>& run) {
  std::vector<bool> shown_later;
  for (std::size_t left = run.size(); left > 0; --left) {
    Step& step = run[left - 1];
    for (std::optional<Sight>* sight : {&step.ticket, &step.cue, &step.probe}) {
      if (!*sight || !(*sight)->picture) continue;
      const std::size_t picture = *(*sight)->picture;
      if (picture >= shown_later.size()) shown_later.resize(2 * picture + 1);
      (*sight)->again = shown_later[picture];
      shown_later[picture] = true;
    }
  }
}

}  // namespace

Step step_of(const Trial& trial, double reward_scale) {
  const auto sight = [](Role role, std::optional<Picture> picture) {
    return Sight{role, picture, picture.has_value()};
  };
  Step step{.is_choice_trial = trial.is_choice_trial(), .choice = trial.choice};
  if (trial.probe) {
    step.probe = sight(Role::Probe, trial.answer == Answer::New ? std::nullopt : trial.probe);
  }
  if (!step.is_choice_trial) return step;
  if (trial.cue) step.cue = sight(Role::Cue, trial.cue);
  if (trial.ticket || !trial.cue) step.ticket = sight(Role::Ticket, trial.ticket);
  if (trial.choice && trial.reward) step.reward = *trial.reward / reward_scale;
  return step;
}

History history_of(const Subject& subject, const Setup& setup) {
  check_setup(setup);
  History history{.setup = setup};
  for (const Run& run : subject.runs) {
    std::vector<Step>& steps = history.runs.emplace_back();
    steps.reserve(run.trials.size());
    for (const Trial& trial : run.trials) {
      const Step& step = steps.emplace_back(step_of(trial, setup.reward_scale));
      if (!step.choice) continue;
      ++history.choices;
      if (*step.choice < 0 || *step.choice >= setup.arms) {
        throw InputError("subject {} chose arm {}, but the task has {} arms", subject.id,
                         *step.choice + 1, setup.arms);
      }
      if (!std::isfinite(step.reward.value_or(0))) {
        throw InputError("subject {} has the reward {}; rewards must be finite numbers", subject.id,
                         *step.reward);
      }
    }
    mark_last_showings(steps);
  }
  return history;
}

}  // namespace proust
