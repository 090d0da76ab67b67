// A session on an imaginary display of 100 frames a second, with a disk that keeps up.
#pragma once

#include "runtime/session/protocol.hpp"
#include "runtime/session/session.hpp"
#include "tasks/scenario_file.hpp"

namespace proust::test {

using namespace std::chrono_literals;

inline SessionPlan plan_of(const std::string& toml, int layout = 0) {
  std::vector<std::string> names(200);
  for (std::size_t i = 0; i < names.size(); ++i) names[i] = "picture " + std::to_string(i);
  SessionPlan plan{.subject = "a", .seeds = {1, 2}, .layout = layout};
  plan.scenario = {.name = "test.toml", .text = toml};
  draw_schedules(parse_scenario(plan.scenario), names, plan);
  return plan;
}

template <class T>
std::vector<T> only(const std::vector<Entry>& entries) {
  std::vector<T> found;
  for (const Entry& entry : entries) {
    if (const auto* one = std::get_if<T>(&entry)) found.push_back(*one);
  }
  return found;
}

struct Rig {
  static constexpr Instant period = 10ms;

  explicit Rig(const SessionPlan& plan, bool skip_intro = true, std::span<const Step> done = {})
      : play(plan, done), session(make_protocol(play, skip_intro), play.scenario.text, {period}) {
    collect();
  }

  void collect() {
    for (Entry& entry : session.take_entries()) {
      awaited += is_awaited(entry) ? 1 : 0;
      entries.push_back(std::move(entry));
    }
  }

  void send(Event::Kind kind, const std::string& text = "", int number = 0, Instant after = {}) {
    session.handle({kind, text, number, now + after});
    collect();
  }

  /// Swaps, and returns the moment that the swap showed.
  Moment frame() {
    if (disk_works && saved != awaited) send(Event::Kind::Saved, "", saved = awaited);
    now += period;
    const Moment shown = session.scene().moment;
    send(Event::Kind::Frame, "", session.scene().serial);
    return shown;
  }

  /// Stops at the moment's first swap.
  void until(Moment moment) {
    for (int frames = 0; frame() != moment; ++frames) {
      if (frames > 10'000) throw std::runtime_error(std::string("Never came: ") + name_of(moment));
    }
  }

  void press(const std::string& key, Instant after = 1ms) {
    send(Event::Kind::KeyDown, key, 0, after);
    send(Event::Kind::KeyUp, key, 0, after);
  }

  /// Shows the screen, then answers it.
  void answer(const std::string& key) {
    frame();
    press(key);
  }

  template <class T>
  const T& showing() const {
    return std::get<T>(session.scene().content);
  }
  std::vector<Step> steps() const { return only<Step>(entries); }

  Play play;
  Session session;
  std::vector<Entry> entries;
  Instant now{};
  bool disk_works = true;
  int awaited = 0;
  int saved = 0;
};

}  // namespace proust::test
