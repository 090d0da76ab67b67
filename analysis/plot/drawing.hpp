// A plot as strokes, dots and labels, in pixels from the top left, for a light background.
#pragma once

#include <cstdint>
#include <string>
#include <variant>
#include <vector>

#include "analysis/plot/plot.hpp"

namespace proust::drawing {

using Colour = std::uint32_t;  ///< 0xRRGGBB

struct Point {
  double x = 0;
  double y = 0;
};

struct Stroke {
  std::vector<Point> points;
  Colour colour = 0;
  double width = 1;
};

struct Dot {
  Point at;
  Colour colour = 0;
  double radius = 2;
};

enum class Anchor { Start, Middle, End };

struct Label {
  std::string text;
  Point at;  ///< Of its anchor, halfway up the line.
  Anchor anchor = Anchor::Middle;
  bool upright = false;  ///< Turned to read upwards.
};

using Shape = std::variant<Stroke, Dot, Label>;

inline constexpr Colour ink = 0x222222;
inline constexpr double font_size = 14;

/// Round numbers within the range, about `wanted` of them.
std::vector<double> ticks(Range<double> range, int wanted);

/// From back to front.
std::vector<Shape> draw(const Plot& plot, double width, double height);

}  // namespace proust::drawing
