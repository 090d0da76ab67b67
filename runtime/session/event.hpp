// Everything that can happen to a session. The session reads no clock and no device: given the same
// events it does the same things, which is how it is tested and replayed.
#pragma once

#include <chrono>
#include <mutex>
#include <string>
#include <vector>

namespace proust {

/// Time since the session began, on a monotonic clock.
using Instant = std::chrono::microseconds;

struct Event {
  enum class Kind {
    Frame,    ///< A buffer swap showed the scene with serial `number`.
    KeyDown,  ///< `text` is the key's position: "Left", "Space", "1".
    KeyUp,
    FocusLost,
    FocusGained,
    Quit,     ///< The window was closed, or Ctrl-C was pressed.
    Saved,    ///< The first `number` entries are on disk.
    Trouble,  ///< Entries cannot be saved, for the reason in `text`.
  };
  Kind kind = Kind::Frame;
  std::string text;
  int number = 0;
  Instant time{};
  bool operator==(const Event&) const = default;
};

/// Where the keyboard's, the display's and the store's threads leave their events. Each is stamped
/// as it is posted, so its time does not depend on when the session gets to it.
class Inbox {
 public:
  /// The clock starts at `start`.
  explicit Inbox(Instant start = {});

  void post(Event event);
  /// The events since the last call, oldest first.
  std::vector<Event> take();

 private:
  std::chrono::steady_clock::time_point zero_;
  std::mutex mutex_;
  std::vector<Event> events_;
};

}  // namespace proust
