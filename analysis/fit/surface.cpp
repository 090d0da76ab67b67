#include "analysis/fit/surface.hpp"

#include <algorithm>

namespace proust {

double Surface::height(const Values& values, const std::vector<SearchAxis>& axes, Point& gradient) {
  std::vector<double> slopes(model_->parameters.size());
  const double log_likelihood = likelihood()(values, slopes);
  for (std::size_t i = 0; i < axes.size(); ++i) {
    gradient[i] = slopes[axes[i].place()] * axes[i].slope(values[axes[i].place()]);
  }
  return log_likelihood;
}

Hill Surface::hill(Values values, std::vector<SearchAxis> axes) {
  return
      [this, origin = std::move(values), axes = std::move(axes)](const Point& at, Point& gradient) {
        Values moved = origin;
        move_to(at, axes, moved);
        return height(moved, axes, gradient);
      };
}

Point position_of(const Values& values, const std::vector<SearchAxis>& axes) {
  Point position(axes.size());
  std::ranges::transform(axes, position.begin(), [&](const SearchAxis& axis) {
    return axis.position(values[axis.place()]);
  });
  return position;
}

void move_to(const Point& position, const std::vector<SearchAxis>& axes, Values& values) {
  for (std::size_t i = 0; i < axes.size(); ++i) {
    double& value = values[axes[i].place()];
    if (axes[i].position(value) != position[i]) value = axes[i].value(position[i]);
  }
}

std::vector<Interval> box_of(const std::vector<SearchAxis>& axes) {
  std::vector<Interval> box(axes.size());
  std::ranges::transform(axes, box.begin(), [](const SearchAxis& axis) {
    return Interval{0, axis.length()};
  });
  return box;
}

}  // namespace proust
