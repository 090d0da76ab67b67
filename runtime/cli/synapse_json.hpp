#pragma once

#include "analysis/synapse/studies.hpp"

namespace proust {

void print_json(const synapse::Measures& linear);
void print_json(const synapse::NetworkStudy& study);
void print_json(const synapse::PulseStudy& study);
void print_json(const std::vector<synapse::SweepPoint>& points);

}  // namespace proust
