#include "models/likelihood.hpp"

#include <algorithm>
#include <numeric>

namespace proust {
namespace {

/// How many numbers may be remembered: 32 MB of them.
constexpr std::size_t most_remembered = 4'000'000;

}  // namespace

const std::vector<double>& Replays::previous_choices() {
  if (previous_choices_.empty()) previous_choices_ = previous_choice_plane(*history_);
  return previous_choices_;
}

Replays::Planes Replays::planes(const Part& part, const Values& values, bool slopes) {
  if (numbers_ > most_remembered) {
    remembered_.clear();
    numbers_ = 0;
  }
  auto& [key, planes] =
      *remembered_
           .try_emplace({part.arguments(values), slopes ? part.parameters.size() : 0, part.kind})
           .first;
  if (!planes) {
    planes =
        std::make_shared<std::vector<double>>(part.planes(*history_, std::get<0>(key), slopes));
    numbers_ += planes->size();
  }
  return planes;
}

Regressors Likelihood::regressors(const Values& values, bool slopes) {
  probabilities_.resize(shape_.size());
  Regressors result{
      shape_, {nullptr, nullptr, replays_->previous_choices().data()}, probabilities_};
  for (std::size_t part = 0; part < mechanism_->parts.size(); ++part) {
    const bool has_weight = mechanism_->weights(values)[part] != 0;
    in_use_[part] = replays_->planes(mechanism_->parts[part], values, slopes && has_weight);
    result.planes[part] = in_use_[part]->data();
  }
  return result;
}

double log_likelihood(const Model& model, const Values& values, const History& history) {
  Replays replays(history);
  return Likelihood(model, replays)(values);
}

double Likelihood::operator()(const Values& values, std::span<double> gradient) {
  const Mechanism& model = *mechanism_;
  std::ranges::fill(gradient, 0);
  if (shape_.size() == 0) return 0;  // No choices, or nothing to choose between.
  if (model.parts.empty()) return model.log_likelihood(replays_->history(), values, gradient);

  const Regressors data = regressors(values, !gradient.empty());
  const Weights weights = model.weights(values);
  const ChoiceTerms terms = choice_terms(data, weights);
  if (gradient.empty()) return terms.log_likelihood;

  const double w = model.w ? values[*model.w] : 0;
  gradient[model.beta] = (1 - w) * terms.gradient[0] + w * terms.gradient[1];
  gradient[model.beta_c] = terms.gradient[2];
  if (model.w) gradient[*model.w] = values[model.beta] * (terms.gradient[1] - terms.gradient[0]);
  // Raising a rival's value costs its probability times the learner's weight.
  for (std::size_t part = 0; part < model.parts.size(); ++part) {
    if (weights[part] == 0) continue;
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
