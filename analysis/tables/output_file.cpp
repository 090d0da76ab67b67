#include "analysis/tables/output_file.hpp"

#include <cstring>
#include <vector>

#include "tasks/input_error.hpp"

namespace proust {

namespace fs = std::filesystem;

OutputFile::OutputFile(fs::path path) : path_(std::move(path)), draft_(path_) {
  // A pipe, or a link such as /dev/stdout, is written through rather than replaced.
  const fs::file_status status = fs::symlink_status(path_);
  if (!fs::exists(status) || fs::is_regular_file(status)) draft_ += ".part";
  out_.open(draft_, std::ios::binary);
  if (!out_) throw InputError("Cannot write {}: {}.", path_.string(), std::strerror(errno));
}

OutputFile::~OutputFile() {
  std::error_code ignored;
  if (draft_ != path_) fs::remove(draft_, ignored);
}

void OutputFile::finish() {
  out_.close();
  if (!out_) {
    throw std::runtime_error(
        fmt::format("Writing {} failed: {}.", path_.string(), std::strerror(errno)));
  }
  if (draft_ != path_) fs::rename(draft_, path_);
}

OutputFolder::OutputFolder(const fs::path& path) : path_(path), draft_(path / ".part") {
  std::error_code error;
  if (fs::exists(path, error) && !(fs::is_directory(path) && fs::is_empty(path))) {
    throw InputError("{} exists and is not an empty folder. Choose another name, or remove it.",
                     path.string());
  }
  fs::create_directory(path_, error);
  if (!error) fs::create_directory(draft_, error);
  if (error) throw InputError("Cannot write {}: {}.", path.string(), error.message());
}

OutputFolder::~OutputFolder() {
  std::error_code ignored;
  fs::remove_all(draft_, ignored);
}

void OutputFolder::finish() const {
  const std::vector<fs::path> entries(fs::directory_iterator(draft_), {});
  for (const fs::path& entry : entries) fs::rename(entry, path_ / entry.filename());
}

void write_file(const fs::path& path, std::string_view text) {
  OutputFile file(path);
  file.stream() << text;
  file.finish();
}

}  // namespace proust
