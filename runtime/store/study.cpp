#include "runtime/store/study.hpp"

#include <SQLiteCpp/Backup.h>
#include <SQLiteCpp/Database.h>
#include <SQLiteCpp/Transaction.h>
#include <sqlite3.h>

#include <vector>

#include "tasks/input_error.hpp"

namespace proust {
namespace {

constexpr int application_id = 0x50727374;  // "Prst"
constexpr int patience_ms = 10'000;         // for another process's transaction

struct Migration {
  const char* name;
  const char* sql;
};

/// Migration n takes a file from schema version n - 1 to n. A released one never changes.
std::vector<Migration> migrations() {
  return {
#include "migrations.inc"
  };
}

/// Closing a database normally folds its log into it, which a file that is refused must be spared.
void leave_log_alone(SQLite::Database& database, bool alone) {
  const bool has_log = std::filesystem::exists(database.getFilename() + "-wal");
  sqlite3_db_config(database.getHandle(), SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE,
                    alone && has_log ? 1 : 0, nullptr);
}

}  // namespace

// SQLite is asked, because closing the file by any other means would drop this process's locks on
// it.
bool is_database(const std::filesystem::path& file) {
  if (!std::filesystem::is_regular_file(file) || std::filesystem::is_empty(file)) return false;
  try {
    SQLite::Database database(std::filesystem::absolute(file).string(), SQLITE_OPEN_READWRITE);
    leave_log_alone(database, true);
    return database.tryExec("PRAGMA schema_version") != SQLITE_NOTADB;
  } catch (const SQLite::Exception&) {
    return false;
  }
}

Study::Study(const std::filesystem::path& file, int flags) : file_(file) {
  try {
    // An absolute path is never taken for one of SQLite's special names.
    const bool in_memory = (flags & SQLITE_OPEN_MEMORY) != 0;
    const std::string name = in_memory ? ":memory:" : std::filesystem::absolute(file).string();
    database_ = std::make_unique<SQLite::Database>(name, flags, patience_ms);
    leave_log_alone(sql(), true);
    const bool is_empty = sql().execAndGet("SELECT count(*) FROM sqlite_schema").getInt() == 0;
    if (!is_empty && sql().execAndGet("PRAGMA application_id").getInt() != application_id) {
      throw InputError("{} is another program's database, not a proust study. Name another file.",
                       file.string());
    }
  } catch (const SQLite::Exception& error) {
    if (error.getErrorCode() == SQLITE_BUSY) {
      throw std::runtime_error(file.string() + " is locked. Close the program that holds it.");
    }
    throw InputError("{} cannot be opened as a study: {}. Check its name and its folder.",
                     file.string(), error.what());
  }
  if (schema_version() > std::ssize(migrations())) {
    throw InputError(
        "{} was written by a newer proust (schema version {}; this one knows up to {}). Update "
        "proust to open it.",
        file.string(), schema_version(), migrations().size());
  }
  leave_log_alone(sql(), false);
}

Study Study::read(const std::filesystem::path& file) {
  if (!std::filesystem::exists(file)) throw InputError("There is no study {}.", file.string());
  // Opened for writing where that is allowed, as only such a connection tidies away the log.
  Study study(file, SQLITE_OPEN_READWRITE);
  if (study.schema_version() == std::ssize(migrations())) return study;
  Study copy(file, SQLITE_OPEN_READWRITE | SQLITE_OPEN_MEMORY);
  if (study.schema_version() > 0) SQLite::Backup(copy.sql(), study.sql()).executeStep();
  copy.upgrade();
  return copy;
}

Study Study::write(const std::filesystem::path& file) {
  Study study(file, SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE);
  try {
    study.sql().exec("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL");
    study.writes_ = true;
    study.upgrade();
  } catch (const SQLite::Exception& error) {
    throw std::runtime_error(fmt::format("{} cannot be written: {}", file.string(), error.what()));
  }
  return study;
}

Study Study::in_memory() {
  Study study({}, SQLITE_OPEN_READWRITE | SQLITE_OPEN_MEMORY);
  study.upgrade();
  return study;
}

Study::Study(Study&&) noexcept = default;

Study::~Study() {
  if (!database_ || !writes_) return;
  // With a reader still there the mode cannot change, but the checkpoint has put every trial in the
  // main file, and the last connection to close removes the log.
  sqlite3_busy_timeout(sql().getHandle(), 1000);
  sql().tryExec("PRAGMA wal_checkpoint(TRUNCATE)");
  sql().tryExec("PRAGMA journal_mode = DELETE");
}

int Study::schema_version() const { return sql().execAndGet("PRAGMA user_version").getInt(); }

void Study::upgrade() {
  const std::vector<Migration> all = migrations();
  if (schema_version() < std::ssize(all)) {
    atomically([&] {
      for (int done = schema_version(); done < std::ssize(all); ++done) sql().exec(all[done].sql);
      sql().exec(fmt::format("PRAGMA user_version = {}; PRAGMA application_id = {}", all.size(),
                             application_id));
    });
  }
  sql().exec("PRAGMA foreign_keys = ON");
}

void Study::at_one_moment(const std::function<void()>& reading) const {
  SQLite::Transaction snapshot(sql());
  reading();
}

void Study::atomically(const std::function<void()>& work) {
  if (sqlite3_get_autocommit(sql().getHandle()) == 0) return work();
  sql().exec("BEGIN IMMEDIATE");
  try {
    work();
    sql().exec("COMMIT");
  } catch (...) {
    sql().tryExec("ROLLBACK");
    throw;
  }
}

}  // namespace proust
