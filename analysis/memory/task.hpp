// A task for the analysis of Zilli and Hasselmo (2008): a graph of hidden states, each seen as an
// observation that other states may share.
#pragma once

#include <algorithm>
#include <optional>
#include <string>
#include <vector>

namespace proust::memory {

using StateId = int;      ///< Indexes a task's states.
using Observation = int;  ///< Indexes its observations.

inline constexpr int max_states = 200'000;

struct State {
  std::string name;
  std::vector<Observation> seen_as;  ///< At least one. Only a POMDP has several.
  std::vector<StateId> next;         ///< With none, a history ends here.
  std::optional<std::string> correct;
};

/// Every list of numbers is in order, without repeats.
struct Task {
  std::string name;
  std::string description;
  std::vector<State> states;
  std::vector<std::string> observations;  ///< With any associates that no state is seen as.
  std::vector<StateId> start;             ///< At least one.
  std::vector<std::vector<Observation>> associates;  ///< One list per observation.
  /// A state that leads only to itself marks the end of an episode, as in .POMDP files.
  bool has_episodes = false;
};

template <class T>
void sort_uniquely(std::vector<T>& items) {
  std::sort(items.begin(), items.end());
  items.erase(std::unique(items.begin(), items.end()), items.end());
}

}  // namespace proust::memory
