// Recall is the mean of some remembered items, each weighted by exp(-lambda distance), where the
// distance between two contexts is sqrt(2 gap). It runs over every pair of trials, so the scalars
// that the catalogue uses have SIMD versions. Any other scalar gets the plain one.
#pragma once

#include <span>

#include "models/dual.hpp"

namespace proust {

/// There must be at least one item, and a gap for each.
template <class T>
T recall(std::span<const T> gaps, std::span<const T> items, const T& lambda) {
  T sum = 0;
  T mass = 0;
  for (std::size_t i = 0; i < items.size(); ++i) {
    const T weight = exp(-lambda * sqrt(at_least(0, 2 * gaps[i])));
    sum += weight * items[i];
    mass += weight;
  }
  return sum / mass;
}

double recall(std::span<const double> gaps, std::span<const double> items, const double& lambda);
Dual<1> recall(std::span<const Dual<1>> gaps, std::span<const Dual<1>> items,
               const Dual<1>& lambda);
Dual<2> recall(std::span<const Dual<2>> gaps, std::span<const Dual<2>> items,
               const Dual<2>& lambda);

}  // namespace proust
