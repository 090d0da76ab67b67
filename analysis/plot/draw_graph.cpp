// Nodes stand on a ring, in their order. Arrows bend to their left, so two that oppose stay apart.
#include <algorithm>
#include <cmath>
#include <complex>
#include <numbers>

#include "analysis/plot/drawing.hpp"

namespace proust::drawing {
namespace {

using Place = std::complex<double>;
constexpr Colour arrow_colour = 0x777777;

Point point_at(Place place) { return {place.real(), place.imag()}; }

/// A cubic Bézier curve from one node's rim to another's. Returns its middle.
Place draw_arrow(const std::array<Place, 4>& handles, double radius, double width, Shapes& shapes) {
  const auto at = [&](double t) {
    const double s = 1 - t;
    return s * s * s * handles[0] + 3 * s * t * (s * handles[1] + t * handles[2]) +
           t * t * t * handles[3];
  };
  std::vector<Place> path;
  for (int i = 0; i <= 40; ++i) {
    const Place place = at(i / 40.0);
    if (std::min(std::abs(place - handles[0]), std::abs(place - handles[3])) > radius)
      path.push_back(place);
  }
  if (path.size() < 2) return at(0.5);
  Stroke line{{}, arrow_colour, width};
  std::ranges::transform(path, std::back_inserter(line.points), point_at);
  shapes.emplace_back(line);
  const Place tip = path.back();
  const double back = std::arg(path[path.size() - 2] - tip);
  shapes.emplace_back(Stroke{{point_at(tip + std::polar(8.0, back - 0.4)), point_at(tip),
                              point_at(tip + std::polar(8.0, back + 0.4))},
                             arrow_colour,
                             width});
  return at(0.5);
}

}  // namespace

Shapes draw(const Graph& graph, double width, double height) {
  const auto count = static_cast<double>(graph.nodes.size());
  const Place centre{width / 2, height / 2 + 10};
  const double radius = std::clamp(height / std::max(count, 1.0), 3.0, 15.0);
  const auto outward = [&](int node) {
    return std::polar(1.0, std::numbers::pi * (2 * node / count - 1));
  };
  const auto place_of = [&](int node) {
    const Place unit = outward(node);
    return centre + Place{unit.real() * (width / 2 - 65), unit.imag() * (height / 2 - 58)};
  };

  Shapes shapes{Label{graph.title, {24, 11}, Anchor::Start}};
  Shapes labels;
  for (const Graph::Edge& edge : graph.edges) {
    const Place from = place_of(edge.from);
    const Place to = place_of(edge.to);
    const Place step = (to - from) / 3.0 * Place{1, -0.3};
    const Place loop = outward(edge.from) * (3 * radius + 8);
    const std::array handles =
        edge.from == edge.to ? std::array{from, from + loop * std::polar(1.0, -0.7),
                                          from + loop * std::polar(1.0, 0.7), to}
                             : std::array{from, from + step, from + step + (to - from) / 3.0, to};
    const Place middle = draw_arrow(handles, radius + 1, edge.width, shapes);
    if (!edge.label.empty())
      labels.emplace_back(
          Label{.text = edge.label, .at = point_at(middle), .colour = colour_at(0)});
  }
  for (int i = 0; i < std::ssize(graph.nodes); ++i) {
    const Graph::Node& node = graph.nodes[i];
    shapes.emplace_back(Dot{point_at(place_of(i)),
                            tint(colour_at(node.colour), node.colour ? 0.45 : 0.15), radius});
    if (radius > 7) shapes.emplace_back(Label{node.label, point_at(place_of(i))});
  }
  shapes.insert(shapes.end(), labels.begin(), labels.end());
  return shapes;
}

}  // namespace proust::drawing
