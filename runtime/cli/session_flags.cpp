#include "runtime/cli/session_flags.hpp"

#include <cstdio>

#include "runtime/cli/shared_flags.hpp"

namespace proust {

void add_session_flags(Arguments& arguments, RunOptions& options) {
  arguments.toggle("--skip-intro", "Go straight to the first real trial", options.skip_intro);
  arguments.option("--speed", "X", "Divide every duration by X; implies --pilot", options.speed);
  add_scenario_settings(arguments, options.sets);
  // Not fmt::print, which would throw, and end the session, if stderr were on a full disk.
  options.warn = [](const std::string& text) {
    std::fprintf(stderr, "Warning: %s\n", text.c_str());
  };
}

void add_window_flags(Arguments& arguments, WindowOptions& window) {
  arguments.toggle("--windowed", "Use a window, not the whole screen", window.windowed);
  arguments.option("--screen", "N", "Which screen, counted from 0", window.screen);
}

}  // namespace proust
