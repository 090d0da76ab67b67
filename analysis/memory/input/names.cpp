#include "analysis/memory/input/names.hpp"

#include "tasks/input_error.hpp"

namespace proust::memory {

int Names::add(const std::string& name) {
  const auto [entry, is_new] = numbers_.try_emplace(name, size());
  if (is_new) names_.push_back(name);
  return entry->second;
}

std::optional<int> Names::find(const std::string& name) const {
  const auto found = numbers_.find(name);
  return found == numbers_.end() ? std::nullopt : std::optional(found->second);
}

std::string Names::unknown(std::string_view kind, std::string_view name) const {
  return fmt::format("unknown {} `{}`; did you mean `{}`?", kind, name, nearest_name(name, names_));
}

}  // namespace proust::memory
