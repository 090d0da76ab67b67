// A plot is data: series, axes and labels. drawing.hpp lays it out, once, for any surface.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "tasks/scenario.hpp"

namespace proust {

enum class Mark { Line, Points };

struct Series {
  std::string label;  ///< In the legend, unless empty.
  Mark mark = Mark::Line;
  std::vector<double> x;
  std::vector<double> y;
  std::optional<int> colour;  ///< A place in the palette; without one, the colour of the text.

  void add(double at, double value) {
    x.push_back(at);
    y.push_back(value);
  }
};

struct Axis {
  std::string label;
  std::optional<Range<double>> range;  ///< By default, that of the data.
};

struct Plot {
  std::string title;
  Axis x;
  Axis y;
  std::vector<Series> series;
};

}  // namespace proust
