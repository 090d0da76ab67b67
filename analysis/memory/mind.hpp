// What the agent has in mind. With the current observation, it is the policy-state.
#pragma once

#include <compare>
#include <optional>
#include <string>
#include <vector>

#include "analysis/memory/strategy.hpp"

namespace proust::memory {

/// An observation in working memory or being retrieved, with any cue that led to it.
struct Item {
  std::optional<Observation> observation;  ///< Absent if the step that was to give it failed.
  std::optional<Observation> cue;
  auto operator<=>(const Item&) const = default;
};

struct Mind {
  bool failed = false;
  std::vector<Item> slots;  ///< Oldest first.
  Item retrieval;
  std::optional<Observation> associate;
  auto operator<=>(const Mind&) const = default;

  /// What a step would take from this source.
  Item item(Source source, Observation current) const;
  /// A move ends retrieval and association.
  Mind moved() const { return {failed, slots}; }
};

/// "held red, retrieved blue (cue green)"
std::string to_text(const Mind& mind, const Task& task);

}  // namespace proust::memory
