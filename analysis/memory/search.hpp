// The simplest strategies that solve a task, for each set of memory systems.
#pragma once

#include "analysis/memory/verdict.hpp"

namespace proust::memory {

struct SearchOptions {
  std::optional<int> capacity;
  std::optional<Observation> observation;
  int longest = 6;        ///< Steps in a strategy.
  int largest_count = 4;  ///< The N of a step.
  int threads = 0;
};

struct Solution {
  Strategy strategy;
  bool from_the_start = true;  ///< Otherwise only once there is something to retrieve.
};

struct SystemsResult {
  std::string systems;  ///< "working and episodic"
  /// Those with the fewest steps that use all these systems, smaller counts first.
  std::vector<Solution> solutions;
  int steps_searched = 0;  ///< Every strategy of up to so many steps was tried.
  int tried = 0;
};

/// From no memory up. A set is left out if a smaller one solves the task in as few steps.
std::vector<SystemsResult> search_strategies(const World& world, const SearchOptions& options);

/// One cell of the paper's Table 1.
struct Interaction {
  std::string system;  ///< "working memory for"
  std::string source;  ///< "episodic memory"
  /// A strategy of this form that, at some observation, no strategy of the plain system always
  /// matches.
  std::optional<Strategy> witness;
  bool complete = true;  ///< No strategy of the form was too large to try.
};

/// Row by row, in the paper's order: three systems by four sources.
std::vector<Interaction> interactions(const World& world, const SearchOptions& options);

}  // namespace proust::memory
