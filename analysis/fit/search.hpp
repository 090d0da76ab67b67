// The search for the highest likelihood. These surfaces have several optima, often at their edges,
// so no single climb will do.
//
// A softmax model is *profiled*: wherever its learning parameters stand, the choice weights are
// solved exactly (choice_weights.hpp), which leaves few enough dimensions to scan on a grid. The
// best peaks of the grid are then climbed. Any other model is scanned over beta too, and
// climbed from many more cells.
#pragma once

#include <vector>

#include "analysis/fit/surface.hpp"

namespace proust {

/// The optimum of a model that the one being fitted contains.
struct Foothold {
  const Model* model;
  Parameters at;  ///< In the terms of the containing model.
  double log_likelihood;
};

/// The result is never below a foothold that lies within the surface's space.
Optimum search(Surface& surface, const std::vector<Foothold>& footholds);

}  // namespace proust
