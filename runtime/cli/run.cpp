#include "runtime/actions/run.hpp"

#include <fmt/core.h>

#include "runtime/cli/commands.hpp"
#include "runtime/cli/session_flags.hpp"

namespace proust {
namespace {

void run(Arguments& arguments) {
  RunOptions options;
  WindowOptions window;
  arguments.required("SCENARIO", "", "A shipped scenario's name, or a TOML file", options.scenario);
  arguments.required("--participant", "ID", "Who is playing", options.participant);
  arguments.required("--db", "FILE", "The study; it is created if need be", options.study);
  arguments.toggle("--pilot", "Keep this session out of participant analyses", options.pilot);
  add_session_flags(arguments, options);
  add_window_flags(arguments, window);
  arguments.parse();

  const SessionSummary session = run_session(options, *make_window(window));
  fmt::print("{} rows are in {}.\n", session.steps, options.study.string());
}

}  // namespace

Command run_command() {
  return {"run", "Run a participant", "proust run returns --participant p01 --db study.db", run};
}

}  // namespace proust
