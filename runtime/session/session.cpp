#include "runtime/session/session.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "runtime/session/controls.hpp"

namespace proust {

Session::Session(Protocol protocol, Wording text, Pace pace)
    : protocol_(std::move(protocol)), text_(std::move(text)), pace_(pace) {
  advance({});
}

std::vector<Entry> Session::take_entries() {
  taken_ += static_cast<int>(entries_.size());
  return std::exchange(entries_, {});
}

void Session::handle(const Event& event) {
  if (over_) return;
  switch (event.kind) {
    case Event::Kind::Frame:
      return on_frame(event);
    case Event::Kind::KeyDown:
      if (held_.insert(event.text).second) on_key(event);
      return;
    case Event::Kind::KeyUp:
      held_.erase(event.text);
      return;
    case Event::Kind::FocusLost:
      if (cover_ == Cover::None) cover(Cover::Paused);
      return;
    case Event::Kind::FocusGained:
      return;  // The participant says when to go on.
    case Event::Kind::Quit:
      return stop();
    case Event::Kind::Saved:
      saved_ = event.number;
      trouble_.clear();
      if (cover_ == Cover::Trouble) cover(Cover::Paused);
      return;
    case Event::Kind::Trouble:
      trouble_ = event.text;
      return;
  }
}

Seconds Session::duration() const {
  return pace_.frame * std::max(1.0, std::round(*screen_.duration / pace_.speed / pace_.frame));
}

Reply Session::reply(std::optional<int> key, Instant now) const {
  return {.key = key, .onset = *onset_, .rt = now - *onset_, .interrupted = showings_ > 1};
}

void Session::on_frame(const Event& event) {
  if (cover_ != Cover::None || event.number != scene_.serial) return;
  if (!onset_) {
    onset_ = event.time;
    if (++showings_ == 1) protocol_[stage_]->shown(event.time, entries_);
  }
  if (!screen_.duration) return;

  // What is decided now shows at the next swap, so a screen is given up one frame before its end.
  // One that takes a response is kept until its time has really passed, lest a last key be lost.
  const Seconds early = pace_.frame * (screen_.keys.empty() ? 1.5 : 0.5);
  if (event.time - *onset_ < duration() - early) return;
  if (!screen_.waits_for_disk || saved_ == taken_ + std::ssize(entries_)) {
    advance(reply(std::nullopt, event.time));
  } else if (!trouble_.empty()) {
    cover(Cover::Trouble);
  }
}

void Session::on_key(const Event& event) {
  const std::string& key = event.text;
  if (cover_ == Cover::Stopping) {
    if (confirms(key)) stop();
    if (key == continue_key) cover(Cover::None);
  } else if (key == stop_key) {
    cover(Cover::Stopping);
  } else if (cover_ == Cover::Paused) {
    if (key == continue_key) cover(Cover::None);
  } else if (cover_ == Cover::None && onset_) {
    const auto found = std::ranges::find(screen_.keys, key);
    const bool in_time = !screen_.duration || event.time - *onset_ <= duration();
    if (found != screen_.keys.end() && in_time) {
      advance(reply(static_cast<int>(found - screen_.keys.begin()), event.time));
    }
  }
}

void Session::advance(const Reply& reply) {
  for (Reply last = reply; stage_ < protocol_.size(); ++stage_, last = {}) {
    if (std::optional<Screen> screen = protocol_[stage_]->next(last, entries_)) {
      screen_ = std::move(*screen);
      showings_ = 0;
      return present();
    }
  }
  over_ = true;
}

void Session::cover(Cover cover) {
  cover_ = cover;
  present();
}

void Session::present() {
  onset_.reset();
  scene_ = {.serial = scene_.serial + 1};
  switch (cover_) {
    case Cover::None:
      scene_.content = screen_.content;
      scene_.score = screen_.score;
      break;
    case Cover::Paused:
      scene_.content = Notice{text_.paused};
      break;
    case Cover::Trouble:
      scene_.content = Notice{text_.trouble, "Trials cannot be saved: " + trouble_};
      break;
    case Cover::Stopping:
      scene_.content = Notice{text_.stop};
      break;
  }
}

void Session::stop() {
  protocol_[stage_]->abandon(entries_);
  over_ = true;
}

}  // namespace proust
