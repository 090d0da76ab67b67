// The working parts of a model, with their types erased so that one loop plays, scores and fits
// them all. A model's author does not write these: models/softmax_model.hpp makes them from a
// learner.
#pragma once

#include <array>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string_view>
#include <typeindex>
#include <vector>

#include "models/history.hpp"
#include "models/model.hpp"

namespace proust {

/// A model's parameters and then its constants, in the order in which it lists them.
using Values = std::vector<double>;

/// Completes and checks `given`.
Values values_of(const Model& model, const Parameters& given);
Parameters parameters_of(const Model& model, const Values& values);
/// The place of a parameter or constant among the model's Values.
std::optional<int> index_of(const Model& model, std::string_view name);

/// A learner part way through a run.
class Valuer {
 public:
  virtual ~Valuer() = default;
  virtual void see(const Sight& /*sight*/) {}
  virtual void learn(Arm /*arm*/, double /*reward*/) {}
  virtual void elapse(int /*trials*/) {}
  virtual double value(Arm arm) = 0;
};

/// A whole model part way through a run.
class Agent : public Valuer {
 public:
  virtual std::vector<double> log_probabilities(std::optional<Arm> previous) = 0;
  virtual Arm choose(std::optional<Arm> previous, Random& random);
  std::vector<double> probabilities(std::optional<Arm> previous);
};

/// One learner whose values go into the softmax.
struct Part {
  std::vector<Parameter> parameters;
  std::vector<Constant> constants;
  /// The learner's arguments are its parameters and then its constants.
  std::function<std::unique_ptr<Valuer>(const Setup&, const Values& arguments)> start;
  /// A plane (models/choice_rule.hpp) of its values; with `slopes`, followed by one plane of
  /// derivatives for each parameter.
  std::function<std::vector<double>(const History&, const Values& arguments, bool slopes)> planes;
  std::type_index kind = typeid(void);  ///< The learner's class.
  std::vector<int> places;              ///< Of its arguments, among the model's Values.

  Values arguments(const Values& values) const;
};

struct Mechanism {
  std::function<std::unique_ptr<Agent>(const Setup&, const Values&)> start;

  /// A softmax model has one part, or two mixed by w.
  std::vector<Part> parts;
  /// Places among its Values.
  int beta = 0;
  int beta_c = 0;
  std::optional<int> w;

  /// Any other model gives its log likelihood itself, and fills `gradient` unless it is empty.
  std::function<double(const History&, const Values&, std::span<double> gradient)> log_likelihood;
  /// Optional: whether nothing in the history brings this parameter into play.
  std::function<bool(const History&, std::string_view parameter)> idle;

  /// A softmax model's beta (1 - w), beta w and beta_c.
  std::array<double, 3> weights(const Values& values) const {
    const double share = w ? values[*w] : 0;
    return {values[beta] * (1 - share), values[beta] * share, values[beta_c]};
  }
};

}  // namespace proust
