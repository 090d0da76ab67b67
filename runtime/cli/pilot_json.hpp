#pragma once

#include "analysis/pilot/design.hpp"
#include "analysis/pilot/tournament.hpp"

namespace proust {

void print_json(const Tournament& tournament);
void print_json(const Recovery& recovery);
void print_json(const Design& design);

}  // namespace proust
