// The analyst's results as JSON, on stdout. Scripts rely on these keys: add, but never rename.
#pragma once

#include <span>

#include "runtime/actions/compare.hpp"
#include "runtime/actions/fit.hpp"
#include "runtime/actions/score.hpp"
#include "runtime/actions/simulate.hpp"

namespace proust {

void print_json(const FitResult& result);
void print_json(const ScoreResult& result);
void print_json(const CompareResult& result);
void print_json(const SimulateResult& result);
void print_json(std::span<const Model* const> models);

}  // namespace proust
