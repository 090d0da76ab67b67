// Every command. Each is defined in the file of its name, and listed in main.cpp.
#pragma once

#include "runtime/cli/command.hpp"

namespace proust {

Command demo_command();
Command run_command();
Command schedule_command();
Command simulate_command();
Command score_command();
Command fit_command();
Command compare_command();
Command models_command();

}  // namespace proust
