#pragma once

#include <span>

#include "models/player.hpp"
#include "runtime/session/play.hpp"
#include "runtime/session/session.hpp"

namespace proust {

/// A model at the keyboard, to rehearse a protocol. It presses keys as a person does, so its
/// session is timed, logged and replayed like anyone's.
class Autopilot {
 public:
  /// The play's plan names the model. `done` holds the steps of earlier sittings.
  Autopilot(const Play& play, std::span<const Step> done);

  /// Call once a frame, with the entries that the session has just made.
  void act(const Session& session, std::span<const Entry> entries, Instant now, Inbox& inbox);

 private:
  std::string key_for(const Screen& screen);

  const Play& play_;
  Player player_;
  int serial_ = 0;
  std::optional<Instant> due_;
};

}  // namespace proust
