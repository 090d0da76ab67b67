#include "runtime/store/trial_rows.hpp"

#include <fmt/format.h>

#include <vector>

#include "runtime/store/statement.hpp"

namespace proust {

void read_trial_rows(const Study& study, const TakeRow& take_header, const TakeRow& take_row) {
  SQLite::Statement rows(study.sql(), "SELECT * FROM trials");
  bool has_row = rows.executeStep();  // From here on, both queries see the same moment.
  const int arms = study.sql().execAndGet("SELECT max(arms) FROM sessions").getInt();

  std::vector<int> columns;
  std::vector<std::string> cells;
  for (int i = 0; i < rows.getColumnCount(); ++i) {
    const std::string name = rows.getColumnName(i);
    if (name.starts_with("mean_") && name.back() - '0' > arms) continue;
    columns.push_back(i);
    cells.push_back(name);
  }
  take_header(cells);

  for (; has_row; has_row = rows.executeStep()) {
    for (std::size_t i = 0; i < columns.size(); ++i) {
      const SQLite::Column value = rows.getColumn(columns[i]);
      cells[i] = value.isFloat() ? fmt::to_string(value.getDouble()) : value.getText();
    }
    take_row(cells);
  }
}

}  // namespace proust
