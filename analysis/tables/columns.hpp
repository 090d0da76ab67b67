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

constexpr std::size_t place_of(Column column) { return static_cast<std::size_t>(column); }

/// In lower case, with underscores for spaces.
std::string plain_name(std::string_view name);
/// Whether a plain name is one of ours, or another program's for one of ours.
bool is_known_name(std::string_view name);

/// Throws InputError, which cites `flag`, unless `name` is one of column_names.
Column column_named(std::string_view name, std::string_view flag);

class Columns {
 public:
  /// `label` is the value of the column `file`, and of `subject` where there is none. A BIDS
  /// name supplies `subject`, `session`, `task` and `run` in the same way. Throws InputError if a
  /// column that is needed is absent or there twice, and OtherFile if all such are absent.
  Columns(std::string_view file, std::string label, Cells header, const TableOptions& options);

  /// Among the file's columns, and then those of `in_name`.
  std::optional<std::size_t> place(Column column) const { return ours_[place_of(column)]; }
  bool has(Column column) const { return place(column).has_value(); }
  /// The columns that the file's name supplies.
  const std::vector<std::string>& in_name() const { return in_name_; }
  bool has_bids_name() const { return in_name_.size() > 1; }
  /// Those that the file has.
  const std::vector<Column>& present() const { return present_; }
  /// Empty where the file has no such column.
  std::string_view cell(Cells row, Column column) const { return at(row, place(column)); }
  std::string_view level(Cells row) const { return at(row, by_); }
  /// The values of the `reset_at` columns, joined. Each BIDS file is a block of its own.
  std::string block(Cells row) const;
  bool passes_where(Cells row) const;
  /// PsychoPy and jsPsych write a row for every screen. In their files, when no `where` is given,
  /// this is an example of one that keeps the trials. Otherwise it is empty.
  const std::string& suggested_where() const { return suggested_where_; }
  std::string_view at(Cells row, std::optional<std::size_t> place) const {
    if (!place) return {};
    return *place < row.size() ? trimmed(row[*place]) : from_name_[*place - row.size()];
  }

 private:
  struct Filter {
    std::vector<std::string> wanted, unwanted;
  };

  std::vector<std::string> in_name_{"file"};
  std::vector<std::string> from_name_;  ///< Their values.
  std::array<std::optional<std::size_t>, column_names.size()> ours_;
  std::vector<Column> present_;
  std::optional<std::size_t> by_;
  std::vector<std::size_t> reset_at_;
  std::map<std::size_t, Filter> where_;
  std::string suggested_where_;
};

}  // namespace proust
