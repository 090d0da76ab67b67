// What every command that reads trials takes, and says about what it read.
#pragma once

#include "runtime/actions/input.hpp"
#include "runtime/cli/command.hpp"

namespace proust {

/// The flags that say how trial tables are to be read.
void add_reading_flags(Arguments& arguments, InputOptions& input);

/// INPUT, and the flags for reading it and for excluding subjects. Declare it after other flags.
void add_input(Arguments& arguments, InputOptions& input);

/// How much data there is, the reward scale, and who was excluded and why.
void print_input(const Input& input);
void print_excluded(const std::vector<Excluded>& people);

/// Warnings, on stderr.
void print_notes(const std::vector<std::string>& notes);

}  // namespace proust
