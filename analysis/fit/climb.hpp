// Finding the top of a smooth hill in a few dimensions, and measuring its curvature there.
#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "models/parameter.hpp"

namespace proust {

using Point = std::vector<double>;
/// Square and symmetric, row after row.
using Matrix = std::vector<double>;
/// Returns the height at a point, and fills in the gradient.
using Hill = std::function<double(const Point& at, Point& gradient)>;

struct Summit {
  Point at;
  double height = 0;
  bool reached = false;  ///< False if the climb ran out of steps, or the hill was not finite.
};

struct ClimbHints {
  Matrix information;  ///< A guess at minus the Hessian, with 0 for what is unknown.
  /// Asked after each step: whether an earlier climb has already been this way.
  std::function<bool(const Summit& so_far)> trodden;
};

/// Quasi-Newton (BFGS) steps within a trust region, which keeps a climb on the hill where it
/// starts: the first step is at most half a unit.
Summit climb(const Hill& hill, const Point& start, const std::vector<Interval>& box,
             const ClimbHints& hints = {});

/// The value, or the end of the interval that it passes or misses only by rounding.
double snapped(double value, Interval interval);

/// Minus the Hessian, by forward differences of the gradient. `steps` may have either sign.
Matrix information_at(const Hill& hill, const Point& at, const Point& steps);

/// The Gaussian whose precision is some information.
struct Spread {
  Point deviations;
  double log_determinant = 0;  ///< Of the information.
};

/// Absent unless the information is positive definite.
std::optional<Spread> spread_of(const Matrix& information);

}  // namespace proust
