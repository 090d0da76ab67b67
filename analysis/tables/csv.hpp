// Delimited text, read as people save it and written so that any program reads it safely.
//
// A spreadsheet runs a cell that starts with =, +, - or @ as a formula. The writer puts an
// apostrophe before such a cell unless it is a number, and the reader takes it off again.
#pragma once

#include <filesystem>
#include <functional>
#include <string>

#include "analysis/tables/cell.hpp"
#include "analysis/tables/output_file.hpp"
#include "tasks/input_error.hpp"

namespace proust {

inline constexpr std::uintmax_t max_csv_bytes = 4'000'000'000;
inline constexpr std::uintmax_t max_csv_lines = 50'000'000;

/// The file is not the table that was wanted at all, as opposed to a faulty one.
struct OtherFile : InputError {
  explicit OtherFile(const InputError& cause) : InputError(cause) {}
};

struct CsvHandlers {
  std::function<void(Cells names, char delimiter)> header;
  /// Gets as many cells as the header has. They last only for the call.
  std::function<void(Cells cells, std::size_t line)> row;
};

/// Streams a UTF-8 file separated by commas, tabs or semicolons. The header is the first row with
/// two cells filled. Empty rows and repeats of the header are skipped.
void read_csv(const std::filesystem::path& path, const CsvHandlers& handlers);

struct CsvStyle {
  char delimiter = ',';
  std::string_view missing;  ///< Written for an empty cell.
};

class CsvWriter {
 public:
  explicit CsvWriter(std::filesystem::path path, CsvStyle style = {})
      : file_(std::move(path)), style_(style) {}

  void write(Cells cells);
  void write(std::span<const std::string> cells);
  /// Puts the file in place. Without this call nothing is left behind.
  void finish() { file_.finish(); }

 private:
  OutputFile file_;
  CsvStyle style_;
};

}  // namespace proust
