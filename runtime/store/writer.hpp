// The thread that commits a running session's entries, so that the display never waits for a disk.
#pragma once

#include <condition_variable>
#include <mutex>
#include <thread>
#include <vector>

#include "runtime/session/event.hpp"
#include "runtime/store/sessions.hpp"

namespace proust {

/// Posts Saved as awaited entries are committed. If a commit fails it posts Trouble, keeps the
/// entries and tries again.
class Writer {
 public:
  /// The arguments must outlive the writer, and no one else may use `study` meanwhile.
  Writer(Study& study, SessionId session, const Schedule& schedule, Inbox& inbox);

  /// Returns at once.
  void add(std::vector<Entry> entries);

  /// Stops, once everything is on disk or patience runs out. Returns what is not on disk.
  std::vector<Entry> finish(std::chrono::milliseconds patience);

 private:
  void work(const std::stop_token& stop);

  Study& study_;
  SessionId session_;
  const Schedule& schedule_;
  Inbox& inbox_;
  std::mutex mutex_;
  std::condition_variable_any changed_;
  std::vector<Entry> queue_;
  std::jthread thread_;  // Last, so that it stops before the rest is destroyed.
};

}  // namespace proust
