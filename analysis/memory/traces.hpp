#pragma once

#include <bit>
#include <boost/container/small_vector.hpp>
#include <cstdint>

#include "analysis/memory/agent.hpp"

namespace proust::memory {

/// A set of traces, a bit each.
class Traces {
 public:
  void add(TraceId trace) {
    grow(trace / 64 + 1);
    words_[trace / 64] |= std::uint64_t{1} << (trace % 64);
  }
  /// Adds those of `from` that are in `mask`. Returns whether any was new.
  [[gnu::always_inline]] bool add(const Traces& from, const Traces& mask) {
    const std::size_t size = std::min(from.words(), mask.words());
    grow(size);
    std::uint64_t* __restrict own = words_.data();
    std::uint64_t news = 0;
    for (std::size_t i = 0; i < size; ++i) {
      const std::uint64_t added = from.words_[i] & mask.words_[i];
      news |= added & ~own[i];
      own[i] |= added;
    }
    return news != 0;
  }
  /// Takes on all of `fuller`, which holds these, and leaves the newcomers in `news`.
  void catch_up(const Traces& fuller, Traces& news) {
    grow(fuller.words());
    news.words_.resize(fuller.words());
    for (std::size_t i = 0; i < fuller.words(); ++i) {
      news.words_[i] = fuller.words_[i] & ~words_[i];
      words_[i] = fuller.words_[i];
    }
  }
  void clear() { words_.clear(); }

  bool has(TraceId trace) const { return (word(trace / 64) >> (trace % 64) & 1U) != 0; }
  std::size_t words() const { return words_.size(); }
  int count() const {
    int sum = 0;
    for (const std::uint64_t bits : words_) sum += std::popcount(bits);
    return sum;
  }
  void each(const auto& take, const Traces& except = {}) const {
    for (std::size_t i = 0; i < words_.size(); ++i) {
      for (std::uint64_t bits = words_[i] & ~except.word(i); bits != 0; bits &= bits - 1) {
        take(static_cast<TraceId>(64 * i) + std::countr_zero(bits));
      }
    }
  }

 private:
  std::uint64_t word(std::size_t index) const { return index < words_.size() ? words_[index] : 0; }
  void grow(std::size_t size) {
    if (words_.size() < size) words_.resize(size);
  }

  boost::container::small_vector<std::uint64_t, 4> words_;
};

}  // namespace proust::memory
