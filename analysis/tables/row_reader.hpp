// The rules for one row of a trial table: text cells in, checked values out.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "analysis/tables/columns.hpp"

namespace proust {

/// Its text points into the cells that it was read from, and is empty where a value is missing.
struct TableRow {
  std::string_view subject, session, label, level, side, probe, cue, choice, ticket;
  std::string block;            ///< Learning restarts when this changes.
  std::size_t kind = 0;         ///< Indexes session_kinds.
  std::optional<double> order;  ///< The label, if it is a number.
  std::optional<Answer> answer;
  std::optional<double> reward;
  std::optional<Seconds> rt;
  std::optional<double> reward_scale;
  std::optional<double> arms;
};

/// The codes of `--missing`.
struct MissingCodes {
  explicit MissingCodes(const std::vector<std::string>& options);

  /// A number given for every column is not matched here in `reward`: see `numbers`.
  bool match(Column column, std::string_view cell) const;

  struct Code {
    std::optional<Column> column;
    std::string text;
    std::optional<double> number;
  };
  std::vector<Code> codes;
  /// Those given for every column. -1 may mark a missed choice and yet be a real reward, which only
  /// the other rewards can show.
  std::vector<double> numbers;
};

class RowReader {
 public:
  RowReader(std::string file, std::string label, Cells header, char delimiter,
            const TableOptions& options);

  /// Null if `where` leaves the row out. The row is good until the next call.
  const TableRow* read(Cells cells, std::size_t line);
  const Columns& columns() const { return columns_; }
  void finish() const { numbers_.check(file_); }
  /// "data.csv, line 12", for the row last read.
  std::string place() const;

 private:
  std::string_view text(Column column) const { return texts_[place_of(column)]; }
  void read_number(Column column, std::optional<double>& to);
  [[noreturn]] void refuse_number(Column column) const;
  std::optional<Answer> answer() const;
  std::string_view only_item(Column column, std::string_view list) const;
  void check_is_trial(Cells cells) const;
  void check_is_no_summary(std::string_view cell) const;

  std::string file_;
  Columns columns_;
  MissingCodes missing_;
  NumberReader numbers_;
  double rt_units_per_second_;  // Dividing by 1000 rounds once; multiplying by 0.001, twice.
  std::size_t line_ = 0;
  std::array<std::string_view, column_names.size()> texts_;  ///< Of the row being read.
  TableRow row_;
};

}  // namespace proust
