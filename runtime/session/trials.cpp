#include "runtime/session/trials.hpp"

#include <fmt/core.h>

#include <utility>

namespace proust {

Step interrupt(Game& game) {
  return {.record = game.next().probe ? game.answer(std::nullopt) : game.choose(std::nullopt),
          .interrupted = true};
}

Trials::Trials(const Scenario& scenario, Controls controls, Game& game)
    : scenario_(scenario), controls_(std::move(controls)), game_(game) {}

std::optional<Screen> Trials::next(const Reply& reply, std::vector<Entry>& entries) {
  switch (phase_) {
    case Phase::Blank:
      return ask();
    case Phase::Question:
      return take_response(reply, entries);
    case Phase::Highlight:
      return pay();
    case Phase::Start:
    case Phase::Result:
      break;
  }
  return begin(entries);
}

// The step is marked as begun during the blank, which does not end until the mark is on disk.
std::optional<Screen> Trials::begin(std::vector<Entry>& entries) {
  if (game_.over()) return std::nullopt;
  entries.emplace_back(Begun{game_.steps_done() + 1});
  const Question next = game_.next();
  Screen blank = screen(Phase::Blank, Blank{picture(next.probe ? next.probe : next.cue, next.look)},
                        scenario_.timing.blank);
  blank.waits_for_disk = true;
  return blank;
}

Screen Trials::ask() {
  Game copy = game_;
  if_abandoned_ = interrupt(copy);

  const Question next = game_.next();
  const Wording& text = scenario_.text;
  std::vector<std::string> keys = controls_.machine_keys;
  if (next.probe) {
    keys = {controls_.old_key, controls_.new_key};
    question_ = Probe{text.probe,
                      *picture(next.probe, next.look),
                      {{keys[0], text.answer_old}, {keys[1], text.answer_new}}};
  } else {
    question_ = Machines{picture(next.cue, next.look), keys};
  }
  Screen asking = screen(Phase::Question, question_, scenario_.timing.answer);
  asking.keys = keys;
  return asking;
}

Screen Trials::take_response(const Reply& reply, std::vector<Entry>& entries) {
  response_ = reply;
  auto* probe = std::get_if<Probe>(&question_);
  if (!reply.key) {
    finished_ = {probe != nullptr ? game_.answer(std::nullopt) : game_.choose(std::nullopt)};
    store(entries);
    return screen(Phase::Result, Notice{scenario_.text.missed}, scenario_.timing.outcome);
  }
  if (probe != nullptr) {
    probe->chosen = reply.key;
    finished_ = {.record = game_.answer(reply.key == 0 ? Answer::Old : Answer::New),
                 .key = probe->options[*reply.key].key};
    store(entries);
    return screen(Phase::Result, question_, scenario_.timing.choice);
  }
  std::get<Machines>(question_).chosen = reply.key;
  if (scenario_.timing.choice == Seconds::zero()) return pay();
  return screen(Phase::Highlight, question_, scenario_.timing.choice);
}

Screen Trials::pay() {
  const int side = *response_.key;
  finished_ = {game_.choose(controls_.arms[side]), side, controls_.machine_keys[side]};
  auto& machines = std::get<Machines>(question_);
  machines.points = static_cast<int>(*finished_->record.trial.reward);
  machines.ticket = picture(finished_->record.trial.ticket);
  return screen(Phase::Result, question_, scenario_.timing.outcome);
}

// An answered trial is stored as its outcome appears, so a stored ticket was really displayed.
void Trials::shown(Seconds onset, std::vector<Entry>& entries) {
  if (phase_ == Phase::Question) if_abandoned_->onset = onset;
  if (finished_) store(entries);
}

void Trials::store(std::vector<Entry>& entries) {
  Step step = *std::exchange(finished_, std::nullopt);
  if (response_.key) step.record.trial.rt = response_.rt;
  step.onset = response_.onset;
  step.interrupted = response_.interrupted;
  entries.emplace_back(std::move(step));
  if_abandoned_.reset();
}

void Trials::abandon(std::vector<Entry>& entries) {
  if (if_abandoned_) entries.emplace_back(*if_abandoned_);
  if (phase_ == Phase::Blank) entries.emplace_back(Begun{game_.steps_done()});  // Nothing was seen.
}

Screen Trials::screen(Phase phase, Content content, Seconds duration) {
  phase_ = phase;
  return {.content = std::move(content),
          .score = fmt::format("{} {}", scenario_.text.score, game_.score()),
          .duration = duration};
}

std::optional<ShownPicture> Trials::picture(std::optional<Picture> picture, Look look) const {
  if (!picture) return std::nullopt;
  return ShownPicture{game_.schedule().pictures[*picture], look};
}

}  // namespace proust
