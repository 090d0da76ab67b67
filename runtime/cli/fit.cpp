#include "runtime/actions/fit.hpp"

#include "runtime/cli/analysis_json.hpp"
#include "runtime/cli/commands.hpp"
#include "runtime/cli/fit_flags.hpp"
#include "runtime/cli/fit_text.hpp"
#include "runtime/cli/input_flags.hpp"
#include "runtime/cli/shared_flags.hpp"

namespace proust {
namespace {

void call_fit(Arguments& arguments) {
  FitRequest request;
  bool each = false;
  bool json = false;
  add_fit_flags(arguments, request);
  arguments.heading("Results");
  arguments.toggle("--each", "Show every fit of every subject, however many", each);
  arguments.option("--out", "FILE.csv", "Write a row per subject and model", request.out);
  arguments.option("--trace", "FILE.csv",
                   "Write each trial's values, probabilities and prediction error", request.trace);
  add_json(arguments, json);
  add_input(arguments, request.input);
  arguments.parse();

  const FitResult result = while_fitting(request.fit, [&] { return fit_models(request); });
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
