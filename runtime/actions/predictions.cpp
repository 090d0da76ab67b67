#include "runtime/actions/predictions.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "models/catalogue.hpp"
#include "models/score.hpp"

namespace proust {
namespace {

struct Predictions {
  std::string model;
  int colour = 0;  ///< By the order of fitting, so that it is the same for everyone.
  std::vector<TracedTrial> trials;
};

std::vector<Predictions> predict(const FitResult& result, std::size_t subject) {
  const TrialTable& table = result.input.table;
  const Ranking& ranking = result.rankings.at(subject);
  std::vector<Predictions> all;
  for (const std::size_t index : ranking.order) {
    const Fit& fit = ranking.entries[index].fit;
    if (!fit.usable() || fit.model == "chance") continue;
    const auto colour = std::ranges::count_if(
        std::span(ranking.entries).first(index),
        [](const Ranking::Entry& earlier) { return earlier.fit.model != "chance"; });
    all.push_back({fit.model, static_cast<int>(colour),
                   trace(find_model(fit.model), fit.parameters, table.subjects[subject],
                         setup_of(table, result.initial_value))});
  }
  return all;
}

}  // namespace

std::vector<Plot> prediction_plots(const FitResult& result, std::size_t subject, Arm arm) {
  const TrialTable& table = result.input.table;
  std::vector<Plot> plots;
  for (const auto& [model, colour, trials] : predict(result, subject)) {
    Series predicted{.label = "predicted", .colour = colour};
    Series chosen{.label = "chosen (1) or not (0)", .mark = Mark::Points};
    double number = 0;
    for (const TracedTrial& traced : trials) {
      predicted.add(++number, traced.probabilities[arm]);
      const Trial& trial = table.subjects[subject].runs[traced.run].trials[traced.row];
      if (trial.choice) chosen.add(number, trial.choice == arm ? 1 : 0);
    }
    plots.push_back({model,
                     {"Choice trial"},
                     {fmt::format("P(arm {})", table.arms[arm]), Range<double>{0, 1}},
                     {predicted, chosen}});
  }
  return plots;
}

Plot evidence_plot(const FitResult& result, std::size_t subject) {
  const double chance = -std::log(static_cast<double>(result.input.table.arms.size()));
  Plot plot{"Fit so far", {"Choice trial"}, {"Log likelihood over chance"}};
  for (const auto& [model, colour, trials] : predict(result, subject)) {
    Series& series = plot.series.emplace_back(Series{.label = model, .colour = colour});
    double number = 0;
    double lead = 0;
    for (const TracedTrial& traced : trials) {
      series.add(++number, lead += traced.log_likelihood.value_or(chance) - chance);
    }
  }
  return plot;
}

}  // namespace proust
