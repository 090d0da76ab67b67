#include "analysis/behaviour/course.hpp"

#include <algorithm>
#include <map>

#include "analysis/stats/sample.hpp"
#include "models/mechanism.hpp"

namespace proust {
namespace {

Moments moments_of(const Run& run) {
  Moments moments;
  std::map<Picture, int> shown_on;
  const auto recall = [&](const std::optional<Sight>& sight) -> std::optional<int> {
    if (!sight || !sight->picture || !shown_on.contains(*sight->picture)) return std::nullopt;
    return shown_on[*sight->picture];
  };
  std::vector<int> probed;
  for (const Trial& trial : run.trials) {
    const HistoryStep step = step_of(trial, 1);
    if (const auto target = recall(step.probe)) probed.push_back(*target);
    if (!step.is_choice_trial) continue;
    moments.push_back({step.choice, step.reward, step.choice, trial.rt, trial.cue,
                       std::exchange(probed, {}), recall(step.cue)});
    for (const std::optional<Picture>& picture : {trial.cue, trial.ticket}) {
      if (picture && trial.choice) shown_on[*picture] = static_cast<int>(moments.size()) - 1;
    }
  }
  return moments;
}

/// Stands in for the rewards that a person did not see.
class RewardLender {
 public:
  explicit RewardLender(Moments moments) : moments_(std::move(moments)) {
    for (int trial = 0; trial < std::ssize(moments_); ++trial) {
      const Occasion& moment = moments_[trial];
      if (!moment.reward) continue;
      trials_[{}].push_back(trial);
      trials_[{moment.choice, {}}].push_back(trial);
      if (moment.cue) trials_[{moment.choice, moment.cue}].push_back(trial);
    }
  }

  std::optional<double> reward(int trial, Arm arm, Random& random) const {
    const Occasion& moment = moments_[trial];
    if (!moment.reward || moment.choice == arm) return moment.reward;
    auto found = trials_.find({arm, moment.cue});
    if (found == trials_.end()) found = trials_.find({arm, {}});
    if (found == trials_.end()) found = trials_.find({});
    const std::vector<int>& like = found->second;
    constexpr int each_side = 3;
    const auto next = static_cast<int>(std::ranges::lower_bound(like, trial) - like.begin());
    const int end = std::min(next + each_side, static_cast<int>(like.size()));
    return moments_[like[random.integer(std::max(next - each_side, 0), end - 1)]].reward;
  }

 private:
  Moments moments_;
  /// The rewarded trials by arm and cue, where an absent one means any.
  std::map<std::pair<std::optional<Arm>, std::optional<Picture>>, std::vector<int>> trials_;
};

}  // namespace

Course course_of(const Subject& subject) {
  Course course;
  for (const Run& run : subject.runs) course.push_back(moments_of(run));
  return course;
}

std::vector<double> rewards_of(const Course& course) {
  std::vector<double> rewards;
  for (const Moments& run : course) {
    for (const Occasion& moment : run) {
      if (moment.reward) rewards.push_back(*moment.reward);
    }
  }
  return rewards;
}

double good_reward_threshold(const Course& course) {
  std::vector<double> rewards = rewards_of(course);
  if (rewards.empty()) return 0;
  const auto [least, most] = std::ranges::minmax(rewards);
  if (least == most || (least < 0 && most > 0)) return 0;
  const double median = quantile(rewards, 0.5);
  std::erase(rewards, most);
  return median < most ? median : std::ranges::max(rewards);
}

Course simulate_course(const Model& model, const Parameters& parameters, const Subject& subject,
                       const Setup& setup, Simulation simulation, Random& random) {
  const Values values = values_of(model, parameters);
  History history = history_of(subject, setup);
  Course course = course_of(subject);
  for (std::size_t run = 0; run < course.size(); ++run) {
    std::vector<HistoryStep>& steps = history.runs[run];
    const RewardLender lender(simulation == Simulation::Free ? course[run] : Moments{});
    const auto agent = model.mechanism->start(setup, values);
    int trial = -1;
    replay(*agent, steps, [&](const HistoryStep& step, std::optional<Arm> previous) {
      Occasion& moment = course[run][++trial];
      moment.rt.reset();
      if (!moment.choice) return;
      moment.response = agent->choose(previous, random);
      if (simulation == Simulation::Guided) return;
      HistoryStep& lived = steps[&step - steps.data()];
      lived.choice = moment.choice = moment.response;
      moment.reward = lender.reward(trial, *moment.choice, random);
      if (moment.reward) lived.reward = *moment.reward / setup.reward_scale;
    });
  }
  return course;
}

}  // namespace proust
