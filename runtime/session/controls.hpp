// Keys are named by their position on a US keyboard, so a scenario works on any layout.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "tasks/scenario.hpp"

namespace proust {

inline constexpr const char* continue_key = "Space";
inline constexpr const char* stop_key = "Escape";

/// Whether the key says yes to "stop the session?".
inline bool confirms(std::string_view key) {
  return key == "Return" || key == "Y" || key == stop_key;
}

/// Which key does what, for one participant.
struct Controls {
  std::vector<std::string> machine_keys;  ///< From the left of the screen.
  std::vector<Arm> arms;                  ///< The arm behind each of those machines.
  std::string old_key;
  std::string new_key;
};

Controls controls_for(const Scenario& scenario);

/// "1", "2", ...
std::vector<std::string> number_keys(int count);

}  // namespace proust
