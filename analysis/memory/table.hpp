// The disambiguation table: for each policy-state, the hidden states that the agent can be in.
#pragma once

#include <map>

#include "analysis/memory/agent.hpp"

namespace proust::memory {

struct PolicyState {
  Observation observation = 0;
  Mind mind;
  auto operator<=>(const PolicyState&) const = default;
};

/// A state is listed if and only if some history ends there with that policy-state.
using Table = std::map<PolicyState, std::vector<StateId>>;

struct Tabulated {
  Table table;
  double situations = 0;  ///< How many the plain search of chain.hpp would visit.
};

/// The fast path beside chain.hpp: it moves all the traces at a node together, as bits. Throws
/// TooLarge.
Tabulated tabulate(const Program& program, int threads = 1);

/// The first guess under which the table lists this state for this policy-state.
std::int64_t guess_that_gives(const Program& program, const PolicyState& policy_state,
                              StateId state);

}  // namespace proust::memory
