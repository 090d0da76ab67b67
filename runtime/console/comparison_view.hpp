#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "runtime/actions/fit.hpp"
#include "runtime/actions/predictions.hpp"
#include "runtime/console/job.hpp"
#include "runtime/store/sessions.hpp"

namespace proust {

/// Which model fits one person, and which the group so far.
class ComparisonView {
 public:
  /// Starts fitting, and returns at once.
  void show(const std::filesystem::path& study, const std::string& subject, SessionKind kind);
  void draw_person();
  void draw_group();

 private:
  struct Person {
    Ranking ranking;
    std::vector<std::vector<Plot>> predictions;  ///< Per arm.
    Plot evidence;
    std::string summary;  ///< Of the data, with their reward scale.
  };

  Job<Person> person_;
  Job<FitResult> group_;
  Arm arm_ = 0;
};

}  // namespace proust
