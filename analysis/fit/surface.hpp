// One model's likelihood of one subject, seen as a hill over some of its free parameters.
#pragma once

#include <atomic>
#include <limits>
#include <vector>

#include "analysis/fit/climb.hpp"
#include "analysis/fit/space.hpp"
#include "models/likelihood.hpp"

namespace proust {

struct Optimum {
  Values values;
  double log_likelihood = -std::numeric_limits<double>::infinity();
  bool reached = true;
};

class Surface {
 public:
  /// The model, the replays and the flag must outlive it.
  Surface(const Model& model, Replays& replays, Space space, const std::atomic<bool>* cancel)
      : model_(&model),
        replays_(&replays),
        space_(std::move(space)),
        likelihood_(model, replays),
        cancel_(cancel) {}

  const Model& model() const { return *model_; }
  Replays& replays() const { return *replays_; }
  const Space& space() const { return space_; }

  /// Throws Cancelled once the flag is set, so every search soon stops.
  Likelihood& likelihood() {
    if (cancel_ && *cancel_) throw Cancelled();
    return likelihood_;
  }

  /// The log likelihood at `values`, and its gradient along `axes`.
  double height(const Values& values, const std::vector<SearchAxis>& axes, Point& gradient);

  /// The hill over `axes`, with all else as in `values`. It refers to this surface.
  Hill hill(Values values, std::vector<SearchAxis> axes);

 private:
  const Model* model_;
  Replays* replays_;
  Space space_;
  Likelihood likelihood_;
  const std::atomic<bool>* cancel_;
};

Point position_of(const Values& values, const std::vector<SearchAxis>& axes);
/// A value that is already at its position keeps every digit, so its replay is not done again.
void move_to(const Point& position, const std::vector<SearchAxis>& axes, Values& values);
std::vector<Interval> box_of(const std::vector<SearchAxis>& axes);

}  // namespace proust
