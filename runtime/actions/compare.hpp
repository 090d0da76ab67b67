// The group comparison of models that were fitted elsewhere, from their log evidences.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "analysis/compare/random_effects.hpp"

namespace proust {

struct CompareRequest {
  std::filesystem::path path;
  std::vector<std::string> models;  ///< Only these columns, if any are named.
};

struct CompareResult {
  GroupComparison comparison;
  std::vector<std::string> notes;
};

CompareResult compare_models(const CompareRequest& request);

}  // namespace proust
