#pragma once

#include <algorithm>
#include <functional>

#include "analysis/memory/task.hpp"

/// Whether a task keeps the promises of task.hpp.
inline bool is_well_formed(const proust::memory::Task& task) {
  const auto in_order = [](const std::vector<int>& list, std::ptrdiff_t count) {
    return std::ranges::adjacent_find(list, std::greater_equal{}) == list.end() &&
           (list.empty() || (list.front() >= 0 && list.back() < count));
  };
  const auto states = std::ssize(task.states);
  const auto observations = std::ssize(task.observations);
  for (const proust::memory::State& state : task.states) {
    if (state.seen_as.empty() || !in_order(state.seen_as, observations) ||
        !in_order(state.next, states))
      return false;
  }
  for (const std::vector<int>& associates : task.associates) {
    if (!in_order(associates, observations)) return false;
  }
  return !task.start.empty() && in_order(task.start, states) &&
         std::ssize(task.associates) == observations;
}
