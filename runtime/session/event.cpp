#include "runtime/session/event.hpp"

#include <utility>

namespace proust {

Inbox::Inbox(Instant start) : zero_(std::chrono::steady_clock::now() - start) {}

void Inbox::post(Event event) {
  const std::scoped_lock lock(mutex_);
  event.time = std::chrono::duration_cast<Instant>(std::chrono::steady_clock::now() - zero_);
  events_.push_back(std::move(event));
}

std::vector<Event> Inbox::take() {
  const std::scoped_lock lock(mutex_);
  return std::exchange(events_, {});
}

}  // namespace proust
