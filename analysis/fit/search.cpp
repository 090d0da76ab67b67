#include "analysis/fit/search.hpp"

#include <algorithm>
#include <cmath>

#include "analysis/fit/choice_weights.hpp"

namespace proust {
namespace {

/// A scan only ranks the cells, while a climb needs an exact gradient.
constexpr double kScanTolerance = 1e-2;
constexpr double kClimbTolerance = 1e-7;
/// How many peaks of a scan are climbed, at most.
constexpr std::size_t kMostPeaks = 6;

/// Every combination of the axes' grid positions. The last axis changes fastest.
struct Lattice {
  std::vector<Point> points{{}};
  std::vector<std::size_t> sizes;

  explicit Lattice(const std::vector<Axis>& axes) {
    for (const Axis& axis : axes) {
      const std::vector<double> grid = axis.grid();
      sizes.push_back(grid.size());
      std::vector<Point> longer;
      for (const Point& point : points) {
        for (const double position : grid) longer.emplace_back(point).push_back(position);
      }
      points = std::move(longer);
    }
  }

  /// The cells one step away along an axis, the fastest axis first.
  std::vector<std::size_t> neighbours(std::size_t cell) const {
    std::vector<std::size_t> found;
    found.reserve(2 * sizes.size());
    std::size_t stride = 1;
    for (auto size = sizes.rbegin(); size != sizes.rend(); stride *= *size++) {
      const std::size_t index = cell / stride % *size;
      if (index > 0) found.push_back(cell - stride);
      if (index + 1 < *size) found.push_back(cell + stride);
    }
    return found;
  }
};

void keep_better(Optimum& best, Optimum other) {
  if (other.log_likelihood > best.log_likelihood) best = std::move(other);
}

Values values_at(const Surface& surface, const Foothold& foothold) {
  Values values = surface.space().values;
  for (const Axis& axis : surface.space().axes) {
    const auto found = foothold.at.find(surface.model().parameters[axis.place()].name);
    if (found == foothold.at.end()) continue;
    values[axis.place()] = std::clamp(found->second, axis.bounds().low, axis.bounds().high);
  }
  return values;
}

class Profile {
 public:
  explicit Profile(Surface& surface) : surface_(&surface), model_(surface.model().mechanism.get()) {
    const Space& space = surface.space();
    bounds_ = {space.room(model_->beta), model_->w ? space.room(*model_->w) : Interval{},
               space.room(model_->beta_c)};
    // The first learner's axes change slowest, so it should be the dearer one to replay.
    for (const Part& part : model_->parts) {
      for (const Axis& axis : space.axes) {
        if (std::ranges::count(part.places, axis.place()) >
            std::ranges::count(axes_, axis.place(), &Axis::place)) {
          axes_.push_back(axis);
        }
      }
    }
  }

  Optimum search(const std::vector<Foothold>& footholds) {
    Values start = surface_->space().values;
    start[model_->beta] = bounds_.beta.low;
    climb_peaks(start, axes_);
    // Where a learner's weight is 0 the grid says nothing of its parameters. So they are scanned
    // again at the exact optimum of the model without it.
    for (const Foothold& foothold : footholds) {
      std::vector<Axis> added = axes_;
      std::erase_if(added, [&](const Axis& axis) {
        const auto& shared = foothold.model->parameters;
        return std::ranges::count(shared, surface_->model().parameters[axis.place()].name,
                                  &Parameter::name) > 0;
      });
      start = values_at(*surface_, foothold);
      climb_peaks(start, added);
      if (best_.log_likelihood < foothold.log_likelihood) climb_from(start);
    }
    return best_;
  }

 private:
  /// Sets beta, w and beta_c to their best, starting from where they are.
  double solve(Values& values, bool exactly) {
    Weights weights = model_->weights(values);
    const double height = solve_weights(surface_->likelihood().regressors(values, exactly), bounds_,
                                        weights, exactly ? kClimbTolerance : kScanTolerance);
    const double beta = weights[0] + weights[1];
    values[model_->beta] = snapped(beta, bounds_.beta);
    values[model_->beta_c] = weights[2];
    if (model_->w && beta > 0) values[*model_->w] = snapped(weights[1] / beta, bounds_.w);
    return height;
  }

  /// Whether two points differ only in a learner that has no weight in either.
  bool same_in_effect(const Values& a, const Values& b) const {
    for (std::size_t i = 0; i < model_->parts.size(); ++i) {
      if (model_->weights(a)[i] == 0 && model_->weights(b)[i] == 0) continue;
      if (model_->parts[i].arguments(a) != model_->parts[i].arguments(b)) return false;
    }
    return true;
  }

  void climb_peaks(const Values& start, const std::vector<Axis>& axes) {
    const Lattice lattice(axes);
    std::vector<Optimum> cells;
    cells.reserve(lattice.points.size());
    for (std::size_t cell = 0; cell < lattice.points.size(); ++cell) {
      // The weights start from those of a neighbour that is already solved.
      const auto around = lattice.neighbours(cell);
      const auto solved =
          std::ranges::find_if(around, [&](std::size_t other) { return other < cell; });
      Values values = solved == around.end() ? start : cells[*solved].values;
      move_to(lattice.points[cell], axes, values);
      const double height = solve(values, false);
      if (!std::isfinite(height)) throw std::runtime_error("the likelihood is not finite");
      cells.push_back({std::move(values), height});
    }

    std::vector<const Optimum*> peaks;
    for (std::size_t cell = 0; cell < cells.size(); ++cell) {
      const auto higher = [&](std::size_t other) {
        return cells[other].log_likelihood > cells[cell].log_likelihood;
      };
      if (std::ranges::none_of(lattice.neighbours(cell), higher)) peaks.push_back(&cells[cell]);
    }
    std::ranges::stable_sort(peaks, std::greater(), &Optimum::log_likelihood);

    // A peak may rise above its cell, and more so the more choices there are.
    const double reach = 2 + 0.005 * surface_->history().choices;
    std::size_t climbs = 0;
    for (const Optimum* peak : peaks) {
      if (climbs == kMostPeaks || peak->log_likelihood + reach < best_.log_likelihood) break;
      const auto same = [&](const Values& other) { return same_in_effect(peak->values, other); };
      if (std::ranges::any_of(climbed_, same)) continue;
      climb_from(peak->values);
      ++climbs;
    }
  }

  // With the weights at their optimum, the profile's gradient is the likelihood's own.
  void climb_from(Values values) {
    climbed_.push_back(values);
    Optimum top;
    const Hill profile = [&](const Point& at, Point& gradient) {
      move_to(at, axes_, values);
      solve(values, true);
      const double height = surface_->height(values, axes_, gradient);
      keep_better(top, {values, height});
      return height;
    };
    top.reached = climb(profile, position_of(values, axes_), box_of(axes_)).reached;
    keep_better(best_, std::move(top));
  }

  Surface* surface_;
  const Mechanism* model_;
  WeightBounds bounds_;
  std::vector<Axis> axes_;  ///< The learners' own.
  std::vector<Values> climbed_;
  Optimum best_;
};

Optimum climb_from_many(Surface& surface, const std::vector<Foothold>& footholds) {
  const std::vector<Axis>& axes = surface.space().axes;
  Optimum best;
  const auto climb_from = [&](Values values) {
    const Summit summit =
        climb(surface.hill(values, axes), position_of(values, axes), box_of(axes));
    move_to(summit.at, axes, values);
    keep_better(best, {std::move(values), summit.height, summit.reached});
  };
  std::vector<Axis> own = axes;
  std::erase_if(own, [&](const Axis& axis) {
    const std::string_view name = surface.model().parameters[axis.place()].name;
    return name == kBeta.name || name == kBetaC.name;
  });
  const Lattice lattice(own);
  for (const Point& point : lattice.points) {
    Values values = surface.space().values;
    move_to(point, own, values);
    climb_from(values);
  }
  for (const Foothold& foothold : footholds) climb_from(values_at(surface, foothold));
  return best;
}

}  // namespace

Optimum search(Surface& surface, const std::vector<Foothold>& footholds) {
  if (surface.model().mechanism->parts.empty()) return climb_from_many(surface, footholds);
  return Profile(surface).search(footholds);
}

}  // namespace proust
