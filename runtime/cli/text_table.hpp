// Tables for a terminal: words to the left, numbers to the right.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace proust {

class TextTable {
 public:
  /// A heading that starts with '>' makes its column right-aligned. With none but empty headings,
  /// there is no header line.
  explicit TextTable(std::vector<std::string> headings);

  /// A short row is filled with blanks.
  void add(std::vector<std::string> row);
  /// Every line starts with `indent` and ends with a newline. A column with no cell filled is left
  /// out.
  std::string text(std::string_view indent = "") const;

 private:
  std::vector<bool> right_aligned_;
  std::vector<std::vector<std::string>> rows_;  ///< The headings first.
};

/// With so many decimals, or "-" if absent.
std::string fixed(std::optional<double> number, int decimals);

/// Users' text with control characters, which a terminal would obey, shown as '?'.
std::string printable(std::string text);

}  // namespace proust
