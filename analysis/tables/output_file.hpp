#pragma once

#include <filesystem>
#include <fstream>
#include <string_view>

namespace proust {

/// Writes beside `path`, so a file already there is replaced only by a complete one.
class OutputFile {
 public:
  explicit OutputFile(std::filesystem::path path);
  OutputFile(const OutputFile&) = delete;
  OutputFile& operator=(const OutputFile&) = delete;
  ~OutputFile();

  std::ostream& stream() { return out_; }
  /// Puts the file in place. Without this call nothing is left behind.
  void finish();

 private:
  std::filesystem::path path_;
  std::filesystem::path draft_;
  std::ofstream out_;
};

/// The same for a folder, which must be new or empty.
class OutputFolder {
 public:
  explicit OutputFolder(const std::filesystem::path& path);
  OutputFolder(const OutputFolder&) = delete;
  OutputFolder& operator=(const OutputFolder&) = delete;
  ~OutputFolder();

  /// Where to write.
  const std::filesystem::path& draft() const { return draft_; }
  void finish() const;

 private:
  std::filesystem::path path_;
  std::filesystem::path draft_;
};

void write_file(const std::filesystem::path& path, std::string_view text);

}  // namespace proust
