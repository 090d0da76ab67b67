// A scene says what is on the participant's screen, and nothing of how it is drawn.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "tasks/schedule.hpp"

namespace proust {

struct ShownPicture {
  std::string name;
  Look look;
  bool operator==(const ShownPicture&) const = default;
};

/// A key, drawn as a key cap, and what it means.
struct Option {
  std::string key;
  std::string label;
};

/// The pause between trials. The next picture is named so that it can be made ready.
struct Blank {
  std::optional<ShownPicture> upcoming;
};

struct Machines {
  std::optional<ShownPicture> cue;
  std::vector<std::string> keys;  ///< One per machine, from the left.
  std::optional<int> chosen;      ///< An index of `keys`.
  std::optional<int> points;
  std::optional<ShownPicture> ticket;
};

/// A question about a picture.
struct Probe {
  std::string question;
  ShownPicture picture;
  std::vector<Option> options;
  std::optional<int> chosen;  ///< An index of `options`.
};

/// A few words in the middle of the screen.
struct Notice {
  std::string text;
  std::string footer;
};

/// Text to read.
struct Page {
  std::string text;
  std::string footer;
  std::optional<Machines> example;
};

using Content = std::variant<Blank, Machines, Probe, Notice, Page>;

struct Scene {
  int serial = 0;  ///< Grows whenever the scene changes.
  Content content;
  std::optional<std::string> score;
};

}  // namespace proust
