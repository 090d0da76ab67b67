#include "runtime/actions/score.hpp"

#include <fmt/core.h>

#include "analysis/plot/text_table.hpp"
#include "runtime/cli/analysis_json.hpp"
#include "runtime/cli/commands.hpp"
#include "runtime/cli/fit_text.hpp"
#include "runtime/cli/input_flags.hpp"
#include "runtime/cli/shared_flags.hpp"

namespace proust {
namespace {

void print_scores(const ScoreResult& result) {
  print_input(result.input);
  TextTable table({"subject", ">choices", ">log likelihood"});
  SubjectScore total;
  for (std::size_t i = 0; i < result.scores.size(); ++i) {
    const auto [choices, log_likelihood] = result.scores[i];
    table.add(
        {result.input.table.subjects[i].id, std::to_string(choices), fixed(log_likelihood, 4)});
    total = {total.choices + choices, total.log_likelihood + log_likelihood};
  }
  if (result.scores.size() > 1)
    table.add({"(all)", std::to_string(total.choices), fixed(total.log_likelihood, 4)});
  fmt::print("\n{} with {}\n{}", result.model, parameters_text(result.parameters),
             table.text("  "));
}

void call_score(Arguments& arguments) {
  ScoreRequest request;
  bool json = false;
  arguments.required("--model", "NAME", "See proust models", request.model);
  add_param(arguments, request.parameters);
  add_initial_value(arguments, request.initial_value);
  arguments.option("--trace", "FILE.csv",
                   "Write each trial's values, probabilities and prediction error", request.trace);
  add_threads(arguments, request.threads);
  add_json(arguments, json);
  add_input(arguments, request.input);
  arguments.parse();

  const ScoreResult result = score_model(request);
  json ? print_json(result) : print_scores(result);
  print_notes(result.input.notes);
}

}  // namespace

Command score_command() {
  return {"score", "Give each subject's log likelihood under a model, at given parameters",
          "proust score study.db --model rw --param alpha=0.3 --param beta=5\n"
          "proust score choices.csv --model hybrid --trace regressors.csv",
          call_score};
}

}  // namespace proust
