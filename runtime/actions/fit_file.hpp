#pragma once

#include <filesystem>

#include "runtime/actions/fit.hpp"

namespace proust {

/// A tidy CSV file: a row per subject and model, and a column per parameter and standard error.
void write_fits(const std::filesystem::path& path, const FitResult& result);

}  // namespace proust
