// One model's log likelihood of one history, as a function to be called many times. Each learner's
// values are remembered by its arguments, so a change to beta, or to the other learner of a
// mixture, does not replay it.
#pragma once

#include <array>
#include <map>
#include <span>
#include <vector>

#include "models/choice_rule.hpp"
#include "models/mechanism.hpp"

namespace proust {

class Likelihood {
 public:
  /// Both must outlive it.
  Likelihood(const Model& model, const History& history);

  /// Unless `gradient` is empty, it receives the derivative for each of the model's parameters.
  double operator()(const Values& values, std::span<double> gradient = {});

  /// A softmax model's regressors, good until the next call of either function. Ask for `slopes`
  /// if the gradient will be wanted at these learning parameters.
  Regressors regressors(const Values& values, bool slopes);

 private:
  const std::vector<double>& planes(std::size_t part, const Values& values, bool slopes);

  const Mechanism* mechanism_;
  const History* history_;
  PlaneShape shape_;
  std::vector<double> previous_;
  std::vector<double> probabilities_;
  std::array<std::map<Values, std::vector<double>>, 2> remembered_;  ///< Per part.
};

}  // namespace proust
