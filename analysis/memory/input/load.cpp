#include "analysis/memory/input/load.hpp"

#include "analysis/memory/input/toml_task.hpp"
#include "tasks/input_error.hpp"
#include "tasks/text_file.hpp"

namespace proust::memory {

std::vector<ShippedTask> shipped_tasks() {
  return {
#include "shipped_tasks.inc"
  };
}

Task parse_task(const std::string& toml, const std::string& name) {
  std::optional<Task> task = task_in_toml(toml, name);
  if (!task) throw InputError("{} is not a task: it needs [states] and [moves]", name);
  return std::move(*task);
}

Task load_task(const std::string& name_or_path, const std::vector<std::string>& sets) {
  if (!sets.empty()) throw InputError("--set changes a bandit scenario, not a task");
  for (const ShippedTask& shipped : shipped_tasks()) {
    if (shipped.name == name_or_path) return parse_task(shipped.text, shipped.name);
  }
  const auto text = read_text_file(name_or_path, 16'000'000, "a task");
  if (!text) throw InputError("`{}` is neither a readable file nor a shipped task", name_or_path);
  return parse_task(*text, name_or_path);
}

}  // namespace proust::memory
