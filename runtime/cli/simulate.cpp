#include "runtime/actions/simulate.hpp"

#include <fmt/core.h>

#include "analysis/plot/text_table.hpp"
#include "analysis/stats/sample.hpp"
#include "runtime/cli/analysis_json.hpp"
#include "runtime/cli/commands.hpp"
#include "runtime/cli/fit_text.hpp"
#include "runtime/cli/progress.hpp"
#include "runtime/cli/shared_flags.hpp"
#include "tasks/names.hpp"

namespace proust {
namespace {

void print_players(const SimulateRequest& request, const SimulateResult& result) {
  TextTable table({"subject", ">score", "parameters"});
  std::vector<double> scores;
  for (const SimulatedSubject& player : result.subjects) {
    table.add({player.subject, std::to_string(player.score), parameters_text(player.parameters)});
    scores.push_back(static_cast<double>(player.score));
  }
  const SimulatedSubject& first = result.subjects.front();
  if (request.draw) fmt::print("{}\n", table.text());
  fmt::print("{} with {} played {}, seed {}: {} and a mean score of {:.0f}.\n", result.model,
             request.draw ? "these parameters" : parameters_text(first.parameters),
             request.scenario, result.seed, counted(result.trials, "choice"), mean(scores));
  fmt::print("Wrote {} to {}, from {} on.\n", counted(scores.size(), "player"),
             request.out.string(), first.subject);
}

void call_simulate(Arguments& arguments) {
  SimulateRequest request;
  bool json = false;
  arguments.required("SCENARIO", "", "A shipped scenario's name, or a TOML file", request.scenario);
  arguments.required("--model", "NAME", "See proust models", request.model);
  arguments.required("--out", "FILE", "A study (.db) to add to, or a trial table (.csv)",
                     request.out);
  arguments.option("--subjects", "N", "How many players (default: 1)", request.subjects);
  add_param(arguments, request.parameters);
  arguments.toggle("--draw", "Draw each player's unset parameters from their plausible ranges",
                   request.draw);
  add_initial_value(arguments, request.play.initial_value);
  arguments.option("--probe-accuracy", "SHARE",
                   "How often a probe is answered truthfully (default: 1)",
                   request.play.probe_accuracy);
  add_scenario_settings(arguments, request.sets);
  add_threads(arguments, request.threads);
  add_json(arguments, json);
  arguments.parse();

  const SimulateResult result =
      with_progress("Simulating", request, [&] { return simulate_players(request); });
  json ? print_json(result) : print_players(request, result);
}

}  // namespace

Command simulate_command() {
  return {"simulate", "Let a model play a scenario",
          "proust simulate returns --model hybrid --subjects 30 --out players.db\n"
          "proust simulate daw2006 --model rw --param alpha=0.3 --set trials=150 --out players.csv",
          call_simulate};
}

}  // namespace proust
