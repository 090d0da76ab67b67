#pragma once

#include <atomic>
#include <functional>

#include "analysis/fit/fit.hpp"
#include "analysis/fit/workers.hpp"

namespace proust {

/// How long work is run. No result depends on it.
struct Effort {
  int threads = 0;  ///< 0: every core.
  std::function<void(int done, int total)> progress;
  const std::atomic<bool>* cancel = nullptr;  ///< Once true, Cancelled is thrown.

  /// Calls work(0) to work(count - 1) side by side, and counts each.
  void each(int count, Tally& tally, const std::function<void(int)>& work) const {
    for_each_index(count, threads, [&](int index) {
      if (cancel != nullptr && *cancel) throw Cancelled();
      work(index);
      tally.add();
    });
  }
};

}  // namespace proust
