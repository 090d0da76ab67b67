// From rows of text to a trial table. One builder serves files and the database's view `trials`,
// so both obey the same rules (docs/data.md).
//
//     const TrialTable table = read_table({"choices.csv"}).table;
#pragma once

#include <array>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "analysis/tables/table_draft.hpp"
#include "analysis/tables/table_options.hpp"

namespace proust {

/// Every method throws InputError for what breaks a rule.
class TableBuilder {
 public:
  explicit TableBuilder(TableOptions options);

  /// Starts a source. `file` names it in messages, and `label` is its column `file`.
  void start(std::string file, std::string label, Cells header, char delimiter = ',');
  void add(Cells cells, std::size_t line);
  void add_csv(const std::filesystem::path& path, const std::string& label);
  LoadedTable finish() &&;

 private:
  std::size_t chosen_kind() const;

  TableOptions options_;
  std::optional<RowReader> reader_;
  std::vector<std::string> files_;
  std::array<TableDraft, session_kinds.size()> drafts_;
  std::size_t rows_ = 0;
  std::size_t rows_left_out_ = 0;
};

/// Each file's name without its folder and extension or, if two would be alike, its path.
std::vector<std::string> file_labels(const std::vector<std::filesystem::path>& paths);

LoadedTable read_table(const std::vector<std::filesystem::path>& paths,
                       const TableOptions& options = {});

/// "1 subject", "2 subjects".
std::string counted(std::size_t count, std::string_view noun);

}  // namespace proust
