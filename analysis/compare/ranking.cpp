#include "analysis/compare/ranking.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

namespace proust {
namespace {

/// Kass and Raftery's scale.
std::string_view strength(double margin) {
  if (margin < 6) return "positive";
  return margin < 10 ? "strong" : "very strong";
}

std::string verdict_on(const Ranking& ranking, std::string_view unit) {
  const Fit& first = ranking.entries[ranking.order.front()].fit;
  if (ranking.best.empty()) return fmt::format("No model could be fitted: {}.", first.reason);
  if (ranking.no_better_than_chance) return "No model explains these choices better than chance.";
  if (!ranking.margin) {
    return first.model == "chance"
               ? "Only chance was fitted."
               : fmt::format("{} is the only model fitted, and does better than chance.",
                             first.model);
  }
  if (ranking.best.size() > 1) {
    return fmt::format("{} and {} tie: they are less than {} {} apart.",
                       fmt::join(std::span(ranking.best).first(ranking.best.size() - 1), ", "),
                       ranking.best.back(), tie_margin, unit);
  }
  return fmt::format("{} fits best, {:.1f} {} ahead of {}: {} evidence.", first.model,
                     *ranking.margin, unit, ranking.entries[ranking.order[1]].fit.model,
                     strength(*ranking.margin));
}

Ranking rank(std::span<const Fit> fits, std::span<const std::optional<double>> log_evidences,
             int arms, std::string_view unit) {
  Ranking ranking{.subject = fits.front().subject};
  for (std::size_t i = 0; i < fits.size(); ++i) {
    ranking.entries.push_back({fits[i], log_evidences[i]});
    ranking.order.push_back(i);
  }
  // Equals keep the order in which they were fitted.
  std::ranges::sort(ranking.order, [&](std::size_t a, std::size_t b) {
    return std::pair(log_evidences[b], a) < std::pair(log_evidences[a], b);
  });

  const std::optional<double> top = log_evidences[ranking.order.front()];
  for (const std::size_t i : ranking.order) {
    if (!log_evidences[i]) break;
    const double behind = *top - *log_evidences[i];
    ranking.entries[i].log_bayes_factor = behind;
    if (2 * behind < tie_margin) ranking.best.push_back(fits[i].model);
    if (i != ranking.order.front() && !ranking.margin) ranking.margin = 2 * behind;
    if (fits[i].model != "chance") {
      const double chance = -fits[i].choices * std::log(arms);
      ranking.no_better_than_chance = 2 * (*top - chance) < tie_margin;
    }
  }
  ranking.verdict = verdict_on(ranking, unit);
  return ranking;
}

}  // namespace

Ranking rank_fits(std::span<const Fit> fits, int arms) {
  std::vector<std::optional<double>> log_evidences;
  for (const Fit& fit : fits)
    log_evidences.push_back(fit.usable() ? std::optional(-fit.bic / 2) : std::nullopt);
  return rank(fits, log_evidences, arms, "BIC points");
}

Ranking rank_fits(std::span<const Fit> fits, std::span<const std::optional<double>> log_evidences,
                  int arms) {
  return rank(fits, log_evidences, arms, "points of -2 log evidence");
}

}  // namespace proust
