// Fits and comparisons for a person to read, on stdout.
#pragma once

#include <string>

#include "runtime/actions/fit.hpp"

namespace proust {

/// With more subjects than this, each gets a line instead of a table.
inline constexpr std::size_t most_subject_tables = 5;

/// The input, the subjects and the group, and any notes on stderr.
void print_fit(const FitResult& result, bool table_for_every_subject = false);

/// The frequencies and their verdict.
void print_comparison(const GroupComparison& comparison);

/// "alpha 0.4, beta 5"
std::string parameters_text(const Parameters& parameters);

}  // namespace proust
