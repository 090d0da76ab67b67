#include "runtime/session/event.hpp"

#include <utility>

namespace proust {

Inbox::Inbox(Instant start, std::function<void(const std::string&)> on_key)
    : zero_(std::chrono::steady_clock::now() - start), on_key_(std::move(on_key)) {}

Instant Inbox::post(Event event) {
  if (on_key_ && event.kind == Event::Kind::KeyDown) on_key_(event.text);
  const std::scoped_lock lock(mutex_);
  event.time = std::chrono::duration_cast<Instant>(std::chrono::steady_clock::now() - zero_);
  return events_.emplace_back(std::move(event)).time;
}

std::vector<Event> Inbox::take() {
  const std::scoped_lock lock(mutex_);
  return std::exchange(events_, {});
}

}  // namespace proust
