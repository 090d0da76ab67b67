// What piloting found, for people to read.
#pragma once

#include "analysis/pilot/design.hpp"
#include "analysis/pilot/tournament.hpp"
#include "analysis/plot/document.hpp"

namespace proust {

Plot path_plot(const Schedule& schedule);
/// Each arm's mean at the location of each trial.
Plot rewards_plot(const Schedule& schedule);
Document schedule_page(const Scenario& scenario, const Schedule& schedule);

Plot tournament_plot(const Tournament& tournament);
Document tournament_page(const Scenario& scenario, const Tournament& tournament);

Heatmap confusion_map(const Recovery& recovery);
Heatmap bic_difference_map(const Recovery& recovery);
std::string recovery_verdict(const Recovery& recovery);
/// `players` says where their parameters came from: "the plausible ranges".
Document recovery_page(const Scenario& scenario, const Recovery& recovery,
                       const std::string& players);

Document design_page(const Design& design, const std::string& players);

/// "returns (trials=100), seed 1"
std::string describe(const Scenario& scenario);

}  // namespace proust
