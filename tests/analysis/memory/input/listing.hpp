// Tasks as short text, so that a test can state a whole one.
#pragma once

#include <string>

#include "analysis/memory/task.hpp"

/// "A=red>B,C! B=blue|grey>", where `!` marks a start state.
inline std::string listing(const proust::memory::Task& task) {
  std::string text;
  for (int id = 0; const proust::memory::State& state : task.states) {
    text += (id == 0 ? "" : " ") + state.name + "=";
    for (const int seen : state.seen_as)
      text += (seen == state.seen_as[0] ? "" : "|") + task.observations[seen];
    text += ">";
    for (const int next : state.next)
      text += (next == state.next[0] ? "" : ",") + task.states[next].name;
    for (const int start : task.start) text += start == id ? "!" : "";
    ++id;
  }
  return text;
}
