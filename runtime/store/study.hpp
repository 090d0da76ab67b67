// A study is one SQLite file. This class opens it; sessions.hpp and trial_rows.hpp say what is in
// it.
//
// While sessions are written the file is in write-ahead mode and every commit reaches the disk, so
// a crash loses nothing and readers never block the writer. At rest it is a single plain file.
#pragma once

#include <filesystem>
#include <functional>
#include <memory>

namespace SQLite {
class Database;
}

namespace proust {

class Study {
 public:
  /// Changes nothing in the file: one of an older schema is upgraded in memory.
  static Study read(const std::filesystem::path& file);
  /// Creates or upgrades the file as needed. All three throw InputError for a file that is not a
  /// study, or that a newer proust wrote, and leave it untouched.
  static Study write(const std::filesystem::path& file);
  static Study in_memory();

  Study(Study&&) noexcept;
  ~Study();

  /// Runs `work` as one transaction: all of it is stored, or none. Calls may nest.
  void atomically(const std::function<void()>& work);

  /// Runs `reading` on the study as it stands now, whatever is written meanwhile.
  void at_one_moment(const std::function<void()>& reading) const;

  SQLite::Database& sql() const { return *database_; }

 private:
  Study(const std::filesystem::path& file, int flags);
  int schema_version() const;
  void upgrade();

  std::filesystem::path file_;
  std::unique_ptr<SQLite::Database> database_;
  bool writes_ = false;
};

/// Whether the file is an SQLite database.
bool is_database(const std::filesystem::path& file);

}  // namespace proust
