#include "runtime/cli/synapse_json.hpp"

#include <span>

#include "runtime/cli/json.hpp"

namespace proust {
namespace {

using synapse::Spread;

constexpr std::size_t largest_printed_matrix = 300;

Json matrix_json(const std::vector<synapse::Numbers>& matrix) {
  return matrix.size() <= largest_printed_matrix ? Json(matrix) : Json();
}

void add_spectrum(const synapse::Spectrum& spectrum, Json& json) {
  for (const auto value : spectrum.eigenvalues)
    json["eigenvalues"].push_back({value.real(), value.imag()});
  json["schur"] = matrix_json(spectrum.schur);
}

/// Each measure's mean, and under NAME_sd its standard deviation.
Json totals_json(const synapse::Summary& summary) {
  Json json;
  for (const auto& [name, spread] : {std::pair{"total", summary.total},
                                     {"total_neurons", summary.total_neurons},
                                     {"best_total", summary.best_total},
                                     {"best_total_neurons", summary.best_total_neurons},
                                     {"spectral_radius", summary.radius},
                                     {"departure", summary.departure}}) {
    json[name] = spread ? Json(spread->mean) : Json();
    json[std::string(name) + "_sd"] =
        spread && spread->count > 1 ? Json(spread->deviation) : Json();
  }
  json["unstable"] = summary.unstable;
  json["ill_conditioned"] = summary.ill_conditioned;
  return json;
}

Json summary_json(const synapse::Summary& summary) {
  Json json = totals_json(summary);
  for (const auto& [name, curve] : {std::pair{"curve", &summary.curve},
                                    {"curve_neurons", &summary.curve_neurons},
                                    {"amplification", &summary.amplification}}) {
    json[name] = Json::array();
    for (const Spread& point : *curve) json[name].push_back(point.mean);
  }
  add_spectrum(summary.example, json);
  return json;
}

Json parts_json(const synapse::Response& response) {
  return {{"r", response[0]}, {"u", response[1]}, {"x", response[2]}};
}

/// On one line, since a matrix would take a line for every number.
void print_compactly(const Json& json) { fmt::print("{}\n", json_text(json, -1)); }

}  // namespace

void print_json(const synapse::Measures& linear) {
  const synapse::Memory& memory = *linear.all.memory;
  Json json{{"total", memory.total},
            {"spatial_trace", memory.spatial_trace},
            {"best_total", memory.best_total},
            {"spectral_radius", linear.spectrum.radius},
            {"departure", linear.spectrum.departure},
            {"condition", linear.all.condition},
            {"curve", memory.curve},
            {"amplification", linear.amplification},
            {"input", linear.input},
            {"best_input", memory.best_input},
            {"memory_matrix", memory.matrix}};
  add_spectrum(linear.spectrum, json);
  print_compactly(json);
}

void print_json(const synapse::NetworkStudy& study) {
  synapse::Response point;
  for (int part = 0; part < 3; ++part) {
    std::ranges::copy(std::span(study.operating_point)
                          .subspan(static_cast<std::size_t>(part) * study.neurons, study.neurons),
                      std::back_inserter(point.at(part)));
  }
  print_compactly({{"networks", study.networks},
                   {"neurons", study.neurons},
                   {"static", summary_json(study.with_static)},
                   {"dynamic", summary_json(study.with_dynamic)},
                   {"operating_point", parts_json(point)},
                   {"drive", study.drive},
                   {"jacobian", matrix_json(study.jacobian)}});
}

void print_json(const synapse::PulseStudy& study) {
  print_compactly({{"largest_error", std::ranges::max(study.error)},
                   {"relative_error", study.relative_error},
                   {"error_ratio", study.error_ratio},
                   {"signal", study.signal},
                   {"nonlinear", parts_json(study.full)},
                   {"linear", parts_json(study.linear)},
                   {"error", study.error}});
}

void print_json(const std::vector<synapse::SweepPoint>& points) {
  Json json;
  for (const auto& [value, study] : points) {
    json["points"].push_back({{"value", value},
                              {"networks", study.networks},
                              {"static", totals_json(study.with_static)},
                              {"dynamic", totals_json(study.with_dynamic)}});
  }
  print(json);
}

}  // namespace proust
