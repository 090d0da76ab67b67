// Episodic sampling (Bornstein et al. 2017). An arm's value is one of its past rewards, drawn at
// random: an entry made at trial i has weight rate (1 - rate)^(t - 1 - i) at trial t. A choice
// makes an entry with rate alpha. A picture that reminds of a trial enters that trial's reward
// again, with rate alpha_e.
#pragma once

#include <algorithm>
#include <functional>
#include <optional>
#include <unordered_map>
#include <utility>
#include <vector>

#include "models/dual.hpp"
#include "models/history.hpp"

namespace proust {

/// sampling_model.cpp joins this memory to the choice rule.
Model sampling();

/// The entries are not kept, only each arm's weighted mean of some features of their rewards (see
/// models/random_draw.hpp). A shorter list of features is taken to go on with zeros.
template <class T>
class Sampling {
 public:
  using Features = std::function<const std::vector<T>&(double reward)>;

  Sampling(const Setup& setup, T alpha, T alpha_e, Features features)
      : features_(std::move(features)),
        initial_(features_(setup.initial_value)),
        chosen_(setup.arms, Pool(alpha)),
        evoked_(setup.arms, Pool(alpha_e)) {}

  void see(const Sight& sight) {
    if (!sight.picture) return;
    if (sight.role != Role::Probe && sight.again) shown_.push_back(*sight.picture);
    if (sight.role == Role::Ticket) return;
    if (const auto found = outcomes_.find(*sight.picture); found != outcomes_.end()) {
      const auto [arm, reward] = found->second;
      evoked_[arm].add(trial_ - 1, features_(reward));
      reminded_ = true;
    }
  }

  void learn(Arm arm, double reward) {
    chosen_[arm].add(trial_, features_(reward));
    for (const Picture picture : shown_) outcomes_[picture] = {arm, reward};
  }

  void elapse(int trials) {
    trial_ += trials;
    shown_.clear();
  }

  /// The mean features of the reward that the arm would now yield.
  void draw(Arm arm, std::vector<T>& mean) const {
    const Pool& chosen = chosen_[arm];
    const Pool& evoked = evoked_[arm];
    mean = !chosen.mean.empty() ? chosen.mean : !evoked.mean.empty() ? evoked.mean : initial_;
    if (chosen.mean.empty() || evoked.mean.empty()) return;
    const T lead = evoked.log_mass_at(trial_ - 1) - chosen.log_mass_at(trial_ - 1);
    const double share = 1 / (1 + std::exp(-value_of(lead)));
    move_towards(mean, evoked.mean, chain(lead, share, share * (1 - share)));
  }

  bool reminded() const { return reminded_; }

 private:
  static void move_towards(std::vector<T>& mean, const std::vector<T>& other, const T share) {
    const T keep = 1 - share;
    mean.resize(std::max(mean.size(), other.size()));
    for (std::size_t k = 0; k < other.size(); ++k) mean[k] = keep * mean[k] + share * other[k];
    for (std::size_t k = other.size(); k < mean.size(); ++k) mean[k] *= keep;
  }

  /// An arm's entries of one rate. They fade together, so their mean changes only when one is
  /// added. Their total weight is a logarithm, because a neglected arm's would underflow.
  struct Pool {
    explicit Pool(T entry_rate) : rate(entry_rate), log_fade(log(at_least(1e-300, 1 - rate))) {}

    T log_mass_at(int trial) const { return log_mass + log_fade * (trial - latest); }

    void add(int trial, const std::vector<T>& features) {
      if (value_of(rate) == 0) return;
      const T mass = mean.empty() ? rate : rate + exp(log_mass_at(trial));
      move_towards(mean, features, rate / mass);
      log_mass = log(mass);
      latest = trial;
    }

    T rate, log_fade, log_mass = 0;
    int latest = 0;
    std::vector<T> mean;
  };

  Features features_;
  std::vector<T> initial_;
  std::vector<Pool> chosen_, evoked_;                             ///< Per arm.
  std::unordered_map<Picture, std::pair<Arm, double>> outcomes_;  ///< Of each picture's last trial.
  std::vector<Picture> shown_;                                    ///< This trial's cue and ticket.
  int trial_ = 0;
  bool reminded_ = false;
};

}  // namespace proust
