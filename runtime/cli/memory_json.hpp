#pragma once

#include "runtime/actions/memory.hpp"

namespace proust {

void print_json(const MemoryResult& result);

}  // namespace proust
