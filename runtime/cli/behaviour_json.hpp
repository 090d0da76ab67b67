// Behaviour as JSON, on stdout. Scripts rely on these keys: add, but never rename.
#pragma once

#include "runtime/actions/behaviour.hpp"

namespace proust {

void print_json(const BehaviourResult& result);
/// The JSON of `fit`, with that of `behaviour` under "behaviour".
void print_report_json(const BehaviourResult& result);
void print_json(const WeightsResult& result);

}  // namespace proust
