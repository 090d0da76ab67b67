#include "analysis/synapse/lyapunov.hpp"

#include <Eigen/LU>
#include <algorithm>
#include <cmath>

namespace proust::synapse {
namespace {

double radius_after(double shift, const Spectrum& spectrum) {
  double radius = 0;
  for (const auto value : spectrum.eigenvalues)
    radius = std::max(radius, std::abs((value - shift) / (1.0 - shift * value)));
  return radius;
}

/// 0 unless a shift saves at least two doublings.
double best_shift(const Spectrum& spectrum) {
  double best = 0;
  double smallest = std::pow(spectrum.radius, 4);
  for (int i = 2; i < 30; ++i) {
    const double shift = 1 - std::exp2(-i / 2.0);
    if (const double radius = radius_after(shift, spectrum); radius < smallest)
      std::tie(best, smallest) = std::pair(shift, radius);
  }
  return best;
}

}  // namespace

// A small time step crowds the eigenvalues near 1. With M = (I - s A)^-1, the sum is the same for
// (A - s I) M in place of A and (1 - s^2) M X M' in place of X, and a good s draws them far from
// it.
Lyapunov::Lyapunov(const Matrix& step, const Spectrum& spectrum) {
  Matrix power = step;
  if (const double shift = best_shift(spectrum); shift > 0) {
    const Matrix identity = Matrix::Identity(step.rows(), step.cols());
    const Matrix inverse = (identity - shift * step).inverse();
    power = ((1 - shift * shift) * inverse - identity) / shift;
    entry_ = std::sqrt(1 - shift * shift) * inverse;
  }
  constexpr std::size_t most = 45;  // Enough for any radius that counts as stable.
  while (power.norm() > 1e-7 && powers_.size() < most) {
    powers_.push_back(power);
    power = product(power, power);
  }
}

Matrix Lyapunov::sum(Matrix terms, bool backward) const {
  if (entry_) terms = sandwich(*entry_, terms, backward);
  for (const Matrix& power : powers_) terms += sandwich(power, terms, backward);
  return terms;
}

}  // namespace proust::synapse
