#include "analysis/fit/verdict.hpp"

#include <fmt/format.h>

#include <cmath>

namespace proust {
namespace {

/// In grid steps: the step of a finite difference, and a slope or curvature too small to count.
constexpr double kStep = 1e-5;
constexpr double kNothing = 1e-6;

/// The rows and columns `kept`, of a matrix of this size.
Matrix part_of(const Matrix& matrix, std::size_t size, const std::vector<std::size_t>& kept) {
  Matrix part;
  for (const std::size_t i : kept) {
    for (const std::size_t j : kept) part.push_back(matrix[i * size + j]);
  }
  return part;
}

}  // namespace

void give_verdict(Surface& surface, const Values& optimum, Fit& fit) {
  const std::vector<Axis>& axes = surface.space().axes;
  const Point at = position_of(optimum, axes);
  Point steps(axes.size()), gradient(axes.size());
  for (std::size_t i = 0; i < axes.size(); ++i) {
    steps[i] = std::copysign(std::min(kStep, axes[i].length() / 2), axes[i].length() / 2 - at[i]);
  }
  const Matrix information = information_at(surface.hill(optimum, axes), at, steps);
  surface.height(optimum, axes, gradient);

  std::vector<std::string_view> flat;
  std::vector<std::string> reasons;
  std::vector<std::size_t> inside;
  const auto name = [&](std::size_t i) { return surface.model().parameters[axes[i].place()].name; };
  for (std::size_t i = 0; i < axes.size(); ++i) {
    const double value = optimum[axes[i].place()];
    const auto [low, high] = axes[i].bounds();
    const bool curved = std::abs(information[i * axes.size() + i]) > kNothing;
    const bool bound = value == low || value == high;
    if (!curved && (!bound || gradient[i] == 0)) {
      flat.push_back(name(i));
    } else if (bound) {
      reasons.push_back(fmt::format("{} is at its {} bound, {}", name(i),
                                    value == low ? "lower" : "upper", value));
    } else {
      inside.push_back(i);
    }
  }

  const std::optional<Spread> spread = spread_of(part_of(information, axes.size(), inside));
  for (std::size_t k = 0; k < inside.size(); ++k) {
    const Axis& axis = axes[inside[k]];
    if (spread) {
      const double error = spread->deviations[k] * axis.slope(optimum[axis.place()]);
      fit.standard_errors.emplace(name(inside[k]), error);
      if (error <= surface.model().parameters[axis.place()].bounds.width()) continue;
    }
    flat.push_back(name(inside[k]));
  }

  fit.status = reasons.empty() ? FitStatus::Converged : FitStatus::AtBound;
  if (!flat.empty()) {
    fit.status = FitStatus::Flat;
    reasons.push_back(fmt::format("the data do not pin down {}", fmt::join(flat, ", ")));
  }
  fit.reason = fmt::format("{}", fmt::join(reasons, "; "));
}

}  // namespace proust
