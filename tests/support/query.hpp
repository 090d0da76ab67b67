// Reads a study with plain SQL, as R or pandas would, and not through the code under test.
#pragma once

#include <SQLiteCpp/Database.h>

#include <filesystem>
#include <string>
#include <vector>

namespace proust::test {

/// Each row with its cells joined by '|'. NULL is empty.
inline std::vector<std::string> query(const std::filesystem::path& file, const std::string& sql) {
  const SQLite::Database database(file.string(), SQLite::OPEN_READWRITE, 30'000);
  SQLite::Statement statement(database, sql);
  std::vector<std::string> rows;
  while (statement.executeStep()) {
    std::string& row = rows.emplace_back();
    for (int i = 0; i < statement.getColumnCount(); ++i) {
      row += (i > 0 ? "|" : "") + statement.getColumn(i).getString();
    }
  }
  return rows;
}

/// One number, or 0 while the study or the row does not exist yet.
inline int count(const std::filesystem::path& file, const std::string& sql) {
  try {
    const std::vector<std::string> rows = query(file, sql);
    return rows.empty() || rows[0].empty() ? 0 : std::stoi(rows[0]);
  } catch (const SQLite::Exception&) {
    return 0;
  }
}

}  // namespace proust::test
