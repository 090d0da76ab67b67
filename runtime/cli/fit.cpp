#include "runtime/actions/fit.hpp"

#include "runtime/cli/analysis_json.hpp"
#include "runtime/cli/commands.hpp"
#include "runtime/cli/fit_text.hpp"
#include "runtime/cli/input_flags.hpp"
#include "runtime/cli/progress.hpp"
#include "runtime/cli/shared_flags.hpp"
#include "tasks/input_error.hpp"

namespace proust {
namespace {

void read_bounds(const std::string& text, FitOptions& options) {
  const auto [name, ends] = split_at('=', text, "--bounds", "NAME=LOW:HIGH");
  const auto [low, high] = split_at(':', ends, "--bounds " + name, "LOW:HIGH");
  if (options.bounds.contains(name)) throw InputError("--bounds gives {} more than once.", name);
  read_flag("The lower bound of " + name, low, options.bounds[name].low);
  read_flag("The upper bound of " + name, high, options.bounds[name].high);
}

FitResult fit_with_progress(FitRequest request) {
  Progress progress("Fitting");
  request.fit.progress = [&](int done, int total) { progress.show(done, total); };
  request.fit.cancel = &Progress::interrupted();
  return fit_models(std::move(request));
}

void call_fit(Arguments& arguments) {
  FitRequest request;
  bool each = false;
  bool json = false;
  add_list(arguments, "--models", "A,B", "Which models, or all (default: the main ones)",
           request.models);
  add_named_numbers(arguments, "--fix", "Hold a parameter, or change a constant",
                    request.fit.fixed);
  add_named_numbers(arguments, "--param", "The same as --fix", request.fit.fixed);
  arguments.add({"--bounds", "NAME=LOW:HIGH", "Search within these",
                 [&](const std::string& text) { read_bounds(text, request.fit); }, true});
  add_initial_value(arguments, request.fit.initial_value);
  arguments.option("--holdout", "SHARE",
                   "Fit the start of each subject's choices, and score this last share",
                   request.fit.holdout);
  arguments.toggle("--hierarchical", "Fit the group together, shrinking each subject's estimates",
                   request.hierarchical);
  arguments.option("--by", "COLUMN", "Compare the conditions in this column",
                   request.input.table.by);
  add_threads(arguments, request.fit.threads);
  add_unused_seed(arguments);
  arguments.heading("Results");
  arguments.toggle("--each", "Show every fit of every subject, however many", each);
  arguments.option("--out", "FILE.csv", "Write a row per subject and model", request.out);
  arguments.option("--trace", "FILE.csv",
                   "Write each trial's values, probabilities and prediction error", request.trace);
  add_json(arguments, json);
  add_input(arguments, request.input);
  arguments.parse();

  const FitResult result = fit_with_progress(std::move(request));
  if (!json) return print_fit(result, each);
  print_json(result);
  print_notes(result.input.notes);
}

}  // namespace

Command fit_command() {
  return {"fit", "Fit models to each subject, and compare them",
          "proust fit study.db\n"
          "proust fit choices.csv --models rw,hybrid --fix beta_c=0 --out fits.csv\n"
          "proust fit decks.txt --column choice=deck --reset-at block --hierarchical",
          call_fit};
}

}  // namespace proust
