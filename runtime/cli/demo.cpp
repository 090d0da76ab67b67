#include "runtime/actions/demo.hpp"

#include <fmt/core.h>

#include "runtime/cli/analysis_json.hpp"
#include "runtime/cli/commands.hpp"
#include "runtime/cli/fit_text.hpp"
#include "runtime/cli/session_flags.hpp"
#include "runtime/cli/shared_flags.hpp"

namespace proust {
namespace {

void call_demo(Arguments& arguments) {
  RunOptions options{{.scenario = "demo", .participant = "you"}};
  WindowOptions window{.windowed = true};
  bool json = false;
  arguments.option("--db", "FILE", "Keep the session in this study, as a pilot", options.study);
  add_session_flags(arguments, options);
  add_window_flags(arguments, window);
  add_json(arguments, json);
  arguments.parse();

  const std::unique_ptr<Apparatus> apparatus = make_window(window);
  if (!apparatus->is_available()) {
    fmt::print(stderr, "There is no display, so the model {} plays in your place.\n", demo_player);
  }
  const std::optional<FitResult> result = run_demo(options, *apparatus);
  if (!result) return fmt::print(stderr, "No choice was made, so there is nothing to compare.\n");
  if (json) return print_json(*result);
  print_fit(*result);
  fmt::print(
      "\nA session this short can only hint. For a full one:\n"
      "  proust run returns --participant p01 --db study.db\n"
      "  proust fit study.db\n");
}

}  // namespace

Command demo_command() {
  return {"demo", "Play for two minutes, then see which model fits you", "proust demo", call_demo};
}

}  // namespace proust
