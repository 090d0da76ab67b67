#pragma once

#include <deque>
#include <string>
#include <string_view>
#include <unordered_map>

namespace proust {

/// Numbers names from 0, in order of first appearance.
class Names {
 public:
  int number(std::string_view name) {
    if (!names_.empty() && name == names_.back()) return static_cast<int>(names_.size()) - 1;
    if (const auto found = numbers_.find(name); found != numbers_.end()) return found->second;
    const int next = static_cast<int>(names_.size());
    numbers_.emplace(names_.emplace_back(name), next);
    return next;
  }
  const std::deque<std::string>& all() const { return names_; }

 private:
  std::deque<std::string> names_;  ///< A deque never moves them, so the keys below stay valid.
  std::unordered_map<std::string_view, int> numbers_;
};

}  // namespace proust
