// Looking after a study's file: backing it up, joining rooms, and erasing a participant.
#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace proust {

/// Safe while sessions run. By default the copy is named for the study and the time. It never
/// replaces a file. Returns the copy's path.
std::filesystem::path back_up(const std::filesystem::path& path,
                              const std::optional<std::filesystem::path>& copy);

struct MergeResult {
  int added = 0;
  int updated = 0;     ///< Replaced by a copy that had got further.
  int duplicates = 0;  ///< Already there.
  int withdrawn = 0;   ///< Left out or erased, as one of the files records their withdrawal.
  std::vector<std::string> warnings;
};

/// Two different sessions with one ID and number are refused, unless one of these settles it.
struct MergeOptions {
  bool renumber = false;                       ///< They are one person's.
  std::map<std::string, std::string> renamed;  ///< They are two people's: the newcomer's new ID.
};

/// Adds the sources' sessions to the target, all or none.
MergeResult merge_studies(const std::vector<std::filesystem::path>& sources,
                          const std::filesystem::path& target_path,
                          const MergeOptions& options = {});

struct Withdrawal {
  int sessions = 0;
  std::vector<std::string> warnings;
};

/// Erases every session with this ID, of any kind, from the file's bytes.
Withdrawal withdraw(const std::filesystem::path& path, const std::string& participant);

}  // namespace proust
