#include "analysis/tables/output_file.hpp"

#include <cstring>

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

void write_file(const fs::path& path, std::string_view text) {
  OutputFile file(path);
  file.stream() << text;
  file.finish();
}

}  // namespace proust
