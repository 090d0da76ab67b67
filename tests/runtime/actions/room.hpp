// A testing room with no screen: frames last a millisecond, and a script presses the keys.
#pragma once

#include <thread>

#include "runtime/actions/run.hpp"
#include "tests/support/temporary_folder.hpp"

namespace proust::test {

class Room : public Apparatus, Display {
 public:
  /// Is called at each new screen, before it is answered with the left key. False stops the
  /// session.
  std::function<bool(const Scene&)> on_screen = [](const Scene&) { return true; };
  std::vector<std::string> warnings;

  /// For a session of six trials.
  RunOptions options(const std::filesystem::path& study, const std::string& participant) {
    RunOptions run;
    run.scenario = "excursions";
    run.sets = {"trials=6", "timing.answer=100", "timing.choice=0.01", "timing.outcome=0.01",
                "timing.blank=0.01"};
    run.participant = participant;
    run.study = study;
    run.skip_intro = true;
    run.warn = [this](const std::string& text) { warnings.push_back(text); };
    return run;
  }

  SessionSummary seat(const std::filesystem::path& study, const std::string& participant,
                      Known known = Known::Ask) {
    RunOptions run = options(study, participant);
    run.known = known;
    return run_session(run, *this);
  }

  /// Once, at the start of the given choice from now: calls `action`, which says whether to go on.
  void at_choice(int number, const std::function<bool()>& action) {
    on_screen = [number, action](const Scene& scene) mutable {
      return scene.moment != Moment::Choice || --number != 0 || action();
    };
  }
  void stop_at_choice(int number) {
    at_choice(number, [] { return false; });
  }

  bool is_available() override { return true; }
  void prepare(const Scenario&, const PictureSet&, std::span<const std::string>) override {}
  void run(Inbox& inbox, const std::function<void(Display&)>& show) override {
    inbox_ = &inbox;
    serial_ = 0;
    show(*this);
  }

 private:
  DisplayTiming measure(int) override { return {.vsync = true, .period = Seconds(0.001)}; }
  void swap() override { std::this_thread::sleep_for(std::chrono::milliseconds(1)); }
  void draw(const Scene& scene) override {
    if (std::exchange(serial_, scene.serial) != scene.serial) {
      if (!on_screen(scene)) inbox_->post({Event::Kind::Quit});
    } else if (scene.moment != Moment::Blank) {
      const char* key = scene.moment == Moment::Choice ? "Left" : "Space";
      inbox_->post({Event::Kind::KeyDown, key});
      inbox_->post({Event::Kind::KeyUp, key});
    }
  }

  Inbox* inbox_ = nullptr;
  int serial_ = 0;
};

}  // namespace proust::test
