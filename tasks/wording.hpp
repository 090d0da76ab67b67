#pragma once

#include <optional>
#include <string>
#include <vector>

namespace proust {

/// Every word that a participant reads, so that a scenario can put it in any language.
struct Wording {
  /// A page each. If absent, they are composed in English to suit the scenario.
  std::optional<std::vector<std::string>> instructions;
  std::string next = "Press the space bar to continue";
  std::string score = "Score";
  std::string probe = "Have you seen this picture before?";
  std::string answer_old = "Seen it";
  std::string answer_new = "New";
  std::string missed = "Too slow!\nPlease answer a little faster.";
  std::string end = "That was the last round. Thank you!";
  std::string stop = "Stop the session?\nEnter stops it. The space bar goes on.";
  std::string paused = "Paused.\nPress the space bar to go on.";
  std::string trouble = "Please call the experimenter.";
};

}  // namespace proust
