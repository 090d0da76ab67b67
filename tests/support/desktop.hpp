// A private X server, with a keyboard that xdotool types on.
#pragma once

#include <chrono>
#include <functional>
#include <thread>

#include "tests/support/process.hpp"

namespace proust::test {

using namespace std::chrono_literals;

/// Whether the condition comes true before patience runs out. The default is long, for busy
/// machines.
inline bool eventually(const std::function<bool()>& condition,
                       std::chrono::milliseconds patience = 60s) {
  const auto deadline = std::chrono::steady_clock::now() + patience;
  while (!condition()) {
    if (std::chrono::steady_clock::now() > deadline) return false;
    std::this_thread::sleep_for(5ms);
  }
  return true;
}

class Desktop {
 public:
  explicit Desktop(const std::string& size = "640x360")
      : server_({"Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-noreset", "-screen", "0",
                 size + "x24"}) {
    if (!eventually([&] { return server_.out().ends_with('\n'); })) {
      throw std::runtime_error("Xvfb did not start: " + server_.err());
    }
    display_ = "DISPLAY=:" + std::to_string(std::stoi(server_.out()));
  }
  Desktop(const Desktop&) = delete;
  Desktop& operator=(const Desktop&) = delete;
  ~Desktop() {
    server_.signal(SIGTERM);
    server_.wait();
  }

  /// The command, made to run on this desktop.
  std::vector<std::string> on(std::vector<std::string> command) const {
    command.insert(command.begin(), {"env", "-u", "WAYLAND_DISPLAY", display_});
    return command;
  }

  /// Makes this process open its own windows here.
  void enter() const {
    unsetenv("WAYLAND_DISPLAY");
    setenv("DISPLAY", display_.substr(display_.find(':')).c_str(), 1);
  }

  Outcome xdotool(std::vector<std::string> arguments) const {
    arguments.insert(arguments.begin(), "xdotool");
    return Process(on(arguments)).wait();
  }

  /// Waits for the window with this title, and gives it the keyboard.
  bool focus(const std::string& title = "proust") const {
    return eventually([&] {
      return xdotool(
                 {"search", "--onlyvisible", "--name", "^" + title + "$", "windowfocus", "--sync"})
                 .status == 0;
    });
  }

  void press(const std::string& key) const { xdotool({"key", key}); }

 private:
  Process server_;
  std::string display_;
};

}  // namespace proust::test
