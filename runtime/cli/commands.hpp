// Every command. Each is defined in the file of its name, and listed in main.cpp.
#pragma once

#include "runtime/cli/command.hpp"

namespace proust {}  // namespace proust
