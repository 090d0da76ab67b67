#include "runtime/session/controls.hpp"

#include <numeric>

namespace proust {

std::vector<std::string> number_keys(int count) {
  std::vector<std::string> keys;
  for (int number = 1; number <= count; ++number) keys.push_back(std::to_string(number));
  return keys;
}

Controls controls_for(const Scenario& scenario) {
  Controls controls{number_keys(scenario.arms), std::vector<Arm>(scenario.arms), "Up", "Down"};
  if (scenario.arms == 2) controls.machine_keys = {"Left", "Right"};
  std::iota(controls.arms.begin(), controls.arms.end(), 0);
  return controls;
}

}  // namespace proust
