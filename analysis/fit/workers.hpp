// Runs independent pieces of work on several threads. Each piece writes only its own result, so
// nothing depends on how the pieces are shared out.
#pragma once

#include <functional>
#include <mutex>

namespace proust {

/// Calls work(0) to work(count - 1), and passes on the first exception. 0 threads: every core.
void for_each_index(int count, int threads, const std::function<void(int)>& work);

/// Counts work done on any thread, and tells a listener, if there is one.
class Tally {
 public:
  Tally(int total, std::function<void(int done, int total)> listener)
      : total_(total), listener_(std::move(listener)) {}

  void add(int done = 1) {
    const std::scoped_lock lock(mutex_);
    done_ += done;
    if (listener_) listener_(done_, total_);
  }

 private:
  int total_;
  int done_ = 0;
  std::function<void(int, int)> listener_;
  std::mutex mutex_;
};

}  // namespace proust
