#pragma once

#include <algorithm>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

namespace proust::memory {

/// Numbers names from 0, in the order they are first added.
class Names {
 public:
  int add(const std::string& name);
  std::optional<int> find(const std::string& name) const;
  /// "unknown state `G3`; did you mean `G1`?", if `kind` is "state". There must be a name.
  std::string unknown(std::string_view kind, std::string_view name) const;
  const std::vector<std::string>& all() const { return names_; }
  int size() const { return static_cast<int>(names_.size()); }

 private:
  std::vector<std::string> names_;
  std::unordered_map<std::string, int> numbers_;
};

/// Sorts, and drops repeats, as a Task's lists need.
inline void put_in_order(std::vector<int>& numbers) {
  std::sort(numbers.begin(), numbers.end());
  numbers.erase(std::unique(numbers.begin(), numbers.end()), numbers.end());
}

}  // namespace proust::memory
