#pragma once

#include <vector>

#include "analysis/plot/plot.hpp"
#include "runtime/actions/fit.hpp"

namespace proust {

/// One subject's choices against each fitted model's predictions, the best model first: a plot a
/// model, of whether they chose `arm` and how likely the model thought that.
std::vector<Plot> prediction_plots(const FitResult& result, std::size_t subject, Arm arm);

/// How each model's log likelihood pulls away from chance's as the trials go by.
Plot evidence_plot(const FitResult& result, std::size_t subject);

}  // namespace proust
