#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "runtime/actions/sessions.hpp"
#include "runtime/console/comparison_view.hpp"
#include "runtime/console/job.hpp"

namespace proust {

/// One session: its progress while it runs, and afterwards its bonus, quality and comparison.
class SessionView {
 public:
  /// Call whenever the study's list has been read again. It reloads only what has changed.
  void show(const std::filesystem::path& study, const SessionLine& line);
  void clear() { line_.reset(); }
  void draw();

 private:
  void draw_quality(const SessionReview& review) const;
  void draw_notes();

  std::filesystem::path study_;
  std::optional<SessionLine> line_;
  Job<SessionReview> review_;
  Job<SessionSummary> noting_;
  ComparisonView comparison_;
  std::string note_;
};

}  // namespace proust
