// Which of a file's columns holds what. Names match in any letter case, with stray spaces.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "analysis/tables/cell.hpp"
#include "analysis/tables/table_options.hpp"

namespace proust {

enum class Column {
  Subject,
  Session,
  Trial,
  Probe,
  Answer,
  Cue,
  Choice,
  Reward,
  Ticket,
  Rt,
  RewardScale,
  Kind,
  Arms,
  Side
};

inline constexpr std::array<std::string_view, 14> column_names{
    "subject", "session", "trial", "probe",        "answer", "cue",  "choice",
    "reward",  "ticket",  "rt",    "reward_scale", "kind",   "arms", "side"};

/// Throws InputError, which cites `flag`, unless `name` is one of column_names.
Column column_named(std::string_view name, std::string_view flag);

class Columns {
 public:
  /// `label` is the value of the column `file`, and of `subject` where there is none.
  /// Throws InputError if a column that is needed is absent or there twice.
  Columns(std::string_view file, std::string label, Cells header, const TableOptions& options);

  bool has(Column column) const { return ours_[static_cast<int>(column)].has_value(); }
  /// Those that the file has.
  const std::vector<Column>& present() const { return present_; }
  /// Empty where the file has no such column.
  std::string_view cell(Cells row, Column column) const {
    return at(row, ours_[static_cast<int>(column)]);
  }
  std::string_view level(Cells row) const { return at(row, by_); }
  /// The values of the `reset_at` columns, joined.
  std::string block(Cells row) const;
  bool passes_where(Cells row) const;

 private:
  std::string_view at(Cells row, std::optional<std::size_t> place) const {
    if (!place) return {};
    return *place < row.size() ? trimmed(row[*place]) : label_;
  }

  std::string label_;  ///< Stands one place past the last cell.
  std::array<std::optional<std::size_t>, column_names.size()> ours_;
  std::vector<Column> present_;
  std::optional<std::size_t> by_;
  std::vector<std::size_t> reset_at_;
  std::map<std::size_t, std::vector<std::string>> where_;
};

}  // namespace proust
