// The set functions of Zilli and Hasselmo (2008), appendix A. They take no account of where
// histories start, and let a path run through the cue again, so they can list more than is
// possible.
#pragma once

#include "analysis/memory/table.hpp"

namespace proust::memory {

using Nodes = std::vector<NodeId>;  ///< In order.

Nodes seen_as(const World& world, Observation observation);
/// f: so many steps on.
Nodes forward(const World& world, Nodes from, int steps);
/// b: so many steps back.
Nodes backward(const World& world, Nodes from, int steps);
/// r: these nodes, and all on any path from them up to the next `limit`.
Nodes delimited(const World& world, const Nodes& from, Observation limit);

/// The table by the formulas: a move is f, and retrieving q at j steps from cue c keeps the states
/// in r(the q among f(c, j), c). They know of no failures and no capacity. Throws TooLarge.
Table formula_table(const World& world, const Query& query);

}  // namespace proust::memory
