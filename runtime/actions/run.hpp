// Running a person: from a scenario's name to their last trial on disk.
#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "runtime/actions/apparatus.hpp"
#include "runtime/store/sessions.hpp"

namespace proust {

struct RunOptions {
  std::string scenario;
  std::vector<std::string> sets;
  std::string participant;
  std::filesystem::path study;
  bool pilot = false;
  bool skip_intro = false;
  double speed = 1;  ///< Any other makes the session a pilot.
  std::function<void(const std::string&)> warn = [](const std::string&) {};
};

/// Returns how the session stands in the study once it has ended or been stopped.
SessionSummary run_session(const RunOptions& options, Apparatus& apparatus);

}  // namespace proust
