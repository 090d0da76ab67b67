#include "analysis/plot/drawing.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>

namespace proust::drawing {
namespace {

constexpr Colour grid = 0xE2E2E2;
/// Okabe and Ito's colours, which people with colour blindness can tell apart.
constexpr std::array<Colour, 7> palette{0x0072B2, 0xD55E00, 0x009E73, 0xCC79A7,
                                        0xE69F00, 0x56B4E9, 0x777777};

Colour colour_of(const Series& series) {
  return series.colour ? palette[*series.colour % palette.size()] : ink;
}

/// From data to pixels along one axis.
struct Scale {
  Range<double> data;
  double start;
  double end;
  double operator()(double value) const {
    return start + (end - start) * (value - data.low) / (data.high - data.low);
  }
};

Range<double> padded_range(const Plot& plot, const Axis& axis,
                           std::vector<double> Series::*values) {
  Range<double> range{HUGE_VAL, -HUGE_VAL};
  for (const Series& series : plot.series) {
    for (const double value : series.*values) {
      range = {std::min(range.low, value), std::max(range.high, value)};
    }
  }
  range = axis.range.value_or(range.low <= range.high ? range : Range<double>{0, 1});
  const double margin = range.low < range.high ? (range.high - range.low) / 30 : 1;
  return {range.low - margin, range.high + margin};
}

void draw_axes(const Plot& plot, const Scale& x, const Scale& y, std::vector<Shape>& shapes) {
  for (const double tick : ticks(x.data, static_cast<int>((x.end - x.start) / 90))) {
    shapes.emplace_back(Stroke{{{x(tick), y.start}, {x(tick), y.end}}, grid});
    shapes.emplace_back(Label{fmt::format("{:g}", tick), {x(tick), y.start + 11}});
  }
  for (const double tick : ticks(y.data, static_cast<int>((y.start - y.end) / 35))) {
    shapes.emplace_back(Stroke{{{x.start, y(tick)}, {x.end, y(tick)}}, grid});
    shapes.emplace_back(Label{fmt::format("{:g}", tick), {x.start - 6, y(tick)}, Anchor::End});
  }
  shapes.emplace_back(Stroke{{{x.start, y.end}, {x.start, y.start}, {x.end, y.start}}, ink});
  shapes.emplace_back(Label{plot.x.label, {(x.start + x.end) / 2, y.start + 29}});
  shapes.emplace_back(Label{plot.y.label, {10, (y.start + y.end) / 2}, Anchor::Middle, true});
}

void draw_marks(const Series& series, const std::vector<Point>& points,
                std::vector<Shape>& shapes) {
  if (series.mark == Mark::Line) {
    shapes.emplace_back(Stroke{points, colour_of(series), 1.6});
  } else {
    for (const Point point : points) shapes.emplace_back(Dot{point, colour_of(series), 2.4});
  }
}

/// On the title's line, from the right.
void draw_legend(const Plot& plot, Point at, std::vector<Shape>& shapes) {
  for (std::size_t left = plot.series.size(); left > 0; --left) {
    const auto& series = plot.series[left - 1];
    if (series.label.empty()) continue;
    at.x -= 0.58 * font_size * static_cast<double>(series.label.size());
    shapes.emplace_back(Label{series.label, at, Anchor::Start});
    draw_marks(series, {{at.x - 20, at.y}, {at.x - 7, at.y}}, shapes);
    at.x -= 34;
  }
}

}  // namespace

std::vector<double> ticks(Range<double> range, int wanted) {
  const double rough = (range.high - range.low) / std::max(wanted, 2);
  const double power = std::pow(10, std::floor(std::log10(rough)));
  const double digits = rough / power;
  const double step = power * (digits < 1.5 ? 1 : digits < 3.2 ? 2 : digits < 7 ? 5 : 10);
  std::vector<double> values;
  for (auto i = std::llround(std::ceil(range.low / step));
       static_cast<double>(i) * step <= range.high; ++i) {
    values.push_back(static_cast<double>(i) * step);
  }
  return values;
}

std::vector<Shape> draw(const Plot& plot, double width, double height) {
  const Scale x{padded_range(plot, plot.x, &Series::x), 62, width - 14};
  const Scale y{padded_range(plot, plot.y, &Series::y), height - 40, 26};
  std::vector<Shape> shapes{Label{plot.title, {x.start, 11}, Anchor::Start}};
  draw_axes(plot, x, y, shapes);
  for (const Series& series : plot.series) {
    std::vector<Point> points(series.x.size());
    for (std::size_t i = 0; i < points.size(); ++i) points[i] = {x(series.x[i]), y(series.y[i])};
    draw_marks(series, points, shapes);
  }
  draw_legend(plot, {x.end, 11}, shapes);
  return shapes;
}

}  // namespace proust::drawing
