// What a session asks to have stored, in the order it happened.
#pragma once

#include <optional>
#include <string>
#include <variant>

#include "tasks/game.hpp"

namespace proust {

/// A finished step of the game, with how the response was made. A simulated one has only `record`.
struct Step {
  Record record;
  std::optional<int> side;  ///< The chosen machine's place on the screen, from 0 at the left.
  std::optional<std::string> key;
  std::optional<Seconds> onset;  ///< When the question appeared, since the session began.
  bool interrupted = false;
  bool operator==(const Step&) const = default;
};

/// Steps up to this one may have been seen. It is stored before the step is shown, so that after a
/// crash no picture is shown as new twice.
struct Begun {
  int step = 0;
  bool operator==(const Begun&) const = default;
};

/// The last trial is over.
struct Completed {
  bool operator==(const Completed&) const = default;
};

using Entry = std::variant<Step, Begun, Completed>;

}  // namespace proust
