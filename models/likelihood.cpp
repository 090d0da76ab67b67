#include "models/likelihood.hpp"

#include <algorithm>
#include <numeric>

namespace proust {
namespace {

/// How many values are remembered for each learner of a mixture, before their derivatives.
constexpr std::size_t kMostRemembered = 1'000'000;

}  // namespace

Likelihood::Likelihood(const Model& model, const History& history)
    : mechanism_(model.mechanism.get()), history_(&history), shape_(history) {
  if (mechanism_->parts.empty()) return;
  previous_ = previous_choice_plane(history);
  probabilities_.resize(shape_.size());
}

const std::vector<double>& Likelihood::planes(std::size_t part, const Values& values, bool slopes) {
  const Part& learner = mechanism_->parts[part];
  auto& remembered = remembered_[part];
  Values arguments = learner.arguments(values);
  // Values computed with and without slopes can differ in the last digit. Keeping them apart makes
  // a result independent of what was asked before.
  arguments.push_back(slopes ? 1 : 0);
  if (const auto found = remembered.find(arguments); found != remembered.end()) {
    return found->second;
  }
  if (!mechanism_->w || remembered.size() * shape_.size() > kMostRemembered) remembered.clear();
  std::vector<double> computed = learner.planes(*history_, arguments, slopes);
  return remembered.emplace(std::move(arguments), std::move(computed)).first->second;
}

Regressors Likelihood::regressors(const Values& values, bool slopes) {
  Regressors result{shape_, {nullptr, nullptr, previous_.data()}};
  for (std::size_t part = 0; part < mechanism_->parts.size(); ++part) {
    result.planes[part] = planes(part, values, slopes).data();
  }
  return result;
}

double Likelihood::operator()(const Values& values, std::span<double> gradient) {
  const Mechanism& model = *mechanism_;
  std::ranges::fill(gradient, 0);
  if (shape_.size() == 0) return 0;  // No choices, or nothing to choose between.
  if (model.parts.empty()) return model.log_likelihood(*history_, values, gradient);

  const Regressors data = regressors(values, !gradient.empty());
  const Weights weights = model.weights(values);
  if (gradient.empty()) return choice_terms(data, weights).log_likelihood;

  const ChoiceTerms terms = choice_terms(data, weights, probabilities_);
  const double w = model.w ? values[*model.w] : 0;
  gradient[model.beta] = (1 - w) * terms.gradient[0] + w * terms.gradient[1];
  gradient[model.beta_c] = terms.gradient[2];
  if (model.w) gradient[*model.w] = values[model.beta] * (terms.gradient[1] - terms.gradient[0]);
  // Raising a rival's value costs its probability times the learner's weight.
  for (std::size_t part = 0; part < model.parts.size(); ++part) {
    for (std::size_t i = 0; i < model.parts[part].parameters.size(); ++i) {
      const double* slopes = data.planes[part] + (1 + i) * shape_.size();
      gradient[model.parts[part].places[i]] -=
          weights[part] *
          std::transform_reduce(probabilities_.begin(), probabilities_.end(), slopes, 0.0);
    }
  }
  return terms.log_likelihood;
}

}  // namespace proust
