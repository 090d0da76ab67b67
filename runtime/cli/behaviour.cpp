#include "runtime/actions/behaviour.hpp"

#include <fmt/core.h>

#include "runtime/actions/report.hpp"
#include "runtime/cli/behaviour_json.hpp"
#include "runtime/cli/commands.hpp"
#include "runtime/cli/fit_flags.hpp"
#include "runtime/cli/input_flags.hpp"
#include "runtime/cli/shared_flags.hpp"
#include "tasks/input_error.hpp"

namespace proust {
namespace {

/// Reads the flags that `behaviour` and `report` share, and says whether JSON is wanted.
bool parse_behaviour(Arguments& arguments, BehaviourRequest& request) {
  bool free_play = false;
  bool json = false;
  arguments.toggle("--free-play",
                   "Simulate models on their own choices, with rewards borrowed from nearby trials",
                   free_play);
  arguments.option("--seed", "N", "For the simulations (default: 1)", request.options.seed);
  arguments.heading("Results");
  add_page_files(arguments, request.files);
  add_json(arguments, json);
  add_input(arguments, request.fit.input);
  arguments.parse();
  if (free_play) request.options.simulation = Simulation::Free;
  return json;
}

void call_behaviour(Arguments& arguments) {
  BehaviourRequest request;
  add_fit_flags(arguments, request.fit, "Which models, all, or none (default: the main ones)");
  const bool json = parse_behaviour(arguments, request);

  const auto result = while_fitting(request.fit.fit, [&] { return describe_behaviour(request); });
  if (json) {
    print_json(result);
  } else {
    print_input(result.fit.input);
    fmt::print("\n{}", to_text(result.page));
  }
  print_notes(result.fit.input.notes);
}

void call_report(Arguments& arguments) {
  BehaviourRequest request;
  add_fit_flags(arguments, request.fit);
  const bool json = parse_behaviour(arguments, request);
  if (!request.files.any() && !json)
    throw InputError("Say where the report is to go, as in --out report.html.");

  const auto result = while_fitting(request.fit.fit, [&] { return make_report(request); });
  if (json) {
    print_report_json(result);
  } else {
    print_input(result.fit.input);
    for (const std::string& line : report_verdicts(result.fit)) fmt::print("{}\n", printable(line));
    for (const auto& path : {request.files.html, request.files.figures}) {
      if (path) fmt::print("Wrote {}.\n", printable(path->string()));
    }
  }
  print_notes(result.fit.input.notes);
}

void call_weights(Arguments& arguments) {
  WeightsRequest request;
  std::vector<std::string> trials;
  bool json = false;
  arguments.option("INPUT", "...", "Studies (.db) or trial tables (default: an example)",
                   request.fit.input.paths);
  arguments.option("--subject", "ID", "Whose trials", request.fit.input.subjects);
  add_list(arguments, "--trial", "N", "At this choice trial (default: the last with a reminder)",
           trials);
  add_list(arguments, "--models", "A,B", "Which models, or all", request.fit.models);
  add_parameter_flags(arguments, request.fit.fit);
  add_threads(arguments, request.fit.fit.threads);
  arguments.option("--seed", "N", "For the example's rewards (default: 1)", request.seed);
  add_page_files(arguments, request.files);
  add_json(arguments, json);
  add_reading_flags(arguments, request.fit.input);
  arguments.parse();
  for (const std::string& text : trials) read_flag("--trial", text, request.trials);

  const WeightsResult result = show_weights(request);
  json ? print_json(result) : fmt::print("{}", to_text(result.page));
  print_notes(result.notes);
}

}  // namespace

Command behaviour_command() {
  return {"behaviour", "Describe what people did, beside simulations of their fitted models",
          "proust behaviour study.db --out behaviour.html\n"
          "proust behaviour choices.csv --models none --json",
          call_behaviour};
}

Command report_command() {
  return {"report", "Put everything about a data set on one web page",
          "proust report study.db --out report.html\n"
          "proust report choices.csv --subject p07 --models all --out p07.html --svg figures",
          call_report};
}

Command weights_command() {
  return {"weights", "Show how each model weighs past trials at one choice",
          "proust weights --out example.html\n"
          "proust weights study.db --subject p07 --trial 42 --models rw,hybrid",
          call_weights};
}

}  // namespace proust
