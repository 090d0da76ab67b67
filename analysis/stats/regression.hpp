// Logistic regression of a choice among any number of options (the conditional logit):
//
//     P(option) is proportional to exp(coefficients . that option's predictors)
//
// With two options this is ordinary logistic regression on the difference of their predictors.
#pragma once

#include <optional>
#include <vector>

namespace proust {

struct ChoiceData {
  int options = 2;
  int terms = 0;
  std::vector<double> predictors;  ///< By choice, then option, then term.
  std::vector<int> chosen;
};

struct Coefficient {
  double value = 0;
  double standard_error = 0;
};

/// The deviation of the normal prior that keeps a separated regression finite.
inline constexpr double separation_prior = 2.5;

struct Regression {
  /// One per term. None for a term that never varies, or that earlier terms determine.
  std::vector<std::optional<Coefficient>> coefficients;
  double log_likelihood = 0;
  /// The terms predict some choices perfectly, so the likelihood has no maximum. The coefficients
  /// are then the most probable ones under `separation_prior`.
  bool separated = false;
};

/// By maximum likelihood. Predictors should be of about unit size.
Regression logistic_regression(const ChoiceData& data);

}  // namespace proust
