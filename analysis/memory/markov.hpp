// Long-run averages of a finite Markov chain, which may be periodic and fall into several classes.
#pragma once

#include <vector>

namespace proust::memory {

struct Transition {
  int to = 0;
  double chance = 1;
};

/// What can follow each state.
using Transitions = std::vector<std::vector<Transition>>;

/// Whether the chain, once in each state, is sure to come back to it.
std::vector<bool> recurrent_states(const Transitions& chain);

/// The share of time spent in each state, from these starting chances. Every state must have a way
/// on. It is exactly 0 for a state that is left for good.
std::vector<double> long_run_shares(const Transitions& chain, const std::vector<double>& start);

/// The expected visits to each state that is left for good. For a state with no way on, it is the
/// chance of ending there. It is positive wherever the chain can be.
std::vector<double> expected_visits(const Transitions& chain, const std::vector<double>& start);

}  // namespace proust::memory
