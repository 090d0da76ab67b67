// The loop that joins a session to its display, its store and any recorder, for one sitting.
#pragma once

#include "runtime/actions/apparatus.hpp"
#include "runtime/actions/autopilot.hpp"
#include "runtime/actions/marker_port.hpp"
#include "runtime/store/writer.hpp"

namespace proust {

struct Wiring {
  Inbox& inbox;
  Writer& writer;
  MarkerPort* markers = nullptr;
  Autopilot* autopilot = nullptr;
  std::function<void(const std::string&)> warn;  ///< For the operator; warnings are also stored.
};

/// Times the display briefly, then shows the play until it ends or is stopped.
void sit(Play& play, bool skip_intro, Display& display, const Wiring& wiring);

}  // namespace proust
