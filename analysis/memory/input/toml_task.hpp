#pragma once

#include <optional>
#include <string>

#include "analysis/memory/task.hpp"

namespace proust::memory {

/// The task in this TOML, or nothing if it has none of the keys that only a task has.
std::optional<Task> task_in_toml(const std::string& text, const std::string& name);

}  // namespace proust::memory
