#include "models/choice_rule.hpp"

#include <cmath>

// Highway compiles this file once for each instruction set, and picks one at run time.
#define HWY_TARGET_INCLUDE "models/choice_rule.cpp"
#include <hwy/foreach_target.h>
// The rest of Highway must come after foreach_target.h.
#include <hwy/contrib/math/math-inl.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace proust::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
using Tag = hn::CappedTag<double, PlaneShape::kPadding>;
using Vector = hn::Vec<Tag>;

/// Exponents are shifted down to this, where they would otherwise overflow.
constexpr double kLargestExponent = 300;

/// `used` lists the K regressors that exist. The information of one choice is the covariance of
/// the regressors under its probabilities; the chosen arm's own regressors are all 0.
template <int K>
ChoiceTerms terms_of(const Regressors& data, const Weights& weights, const std::array<int, K>& used,
                     std::span<double> probabilities) {
  const Tag d;
  const PlaneShape shape = data.shape;
  std::array<const double*, K> planes;
  for (int i = 0; i < K; ++i) planes[i] = data.planes[used[i]];
  Vector weight[K], mean_sum[K], covariance_sum[K][K];
  for (int i = 0; i < K; ++i) {
    weight[i] = hn::Set(d, weights[used[i]]);
    mean_sum[i] = hn::Zero(d);
    for (int j = 0; j <= i; ++j) covariance_sum[i][j] = hn::Zero(d);
  }
  Vector loss = hn::Zero(d);

  for (std::size_t n = 0; n < shape.stride; n += hn::Lanes(d)) {
    const auto exponent = [&](std::size_t at) HWY_ATTR {
      Vector sum = hn::Zero(d);
      for (int i = 0; i < K; ++i) sum = hn::MulAdd(weight[i], hn::LoadU(d, planes[i] + at), sum);
      return sum;
    };
    Vector shift = hn::Zero(d);
    for (std::size_t at = n; at < shape.size(); at += shape.stride) {
      shift = hn::Max(shift, exponent(at) - hn::Set(d, kLargestExponent));
    }
    Vector total =
        hn::AllTrue(d, shift == hn::Zero(d)) ? hn::Set(d, 1) : hn::Exp(d, hn::Neg(shift));
    Vector first[K], second[K][K];
    for (int i = 0; i < K; ++i) {
      first[i] = hn::Zero(d);
      for (int j = 0; j <= i; ++j) second[i][j] = hn::Zero(d);
    }
    for (std::size_t at = n; at < shape.size(); at += shape.stride) {
      const Vector odds = hn::Exp(d, exponent(at) - shift);
      if (!probabilities.empty()) hn::StoreU(odds, d, &probabilities[at]);
      total += odds;
      for (int i = 0; i < K; ++i) {
        const Vector weighed = odds * hn::LoadU(d, planes[i] + at);
        first[i] += weighed;
        for (int j = 0; j <= i; ++j) second[i][j] += weighed * hn::LoadU(d, planes[j] + at);
      }
    }
    loss += hn::Log(d, total) + shift;
    const Vector inverse = hn::Set(d, 1) / total;
    for (int i = 0; i < K; ++i) {
      first[i] *= inverse;
      mean_sum[i] += first[i];
      for (int j = 0; j <= i; ++j) {
        covariance_sum[i][j] += second[i][j] * inverse - first[i] * first[j];
      }
    }
    for (std::size_t at = n; at < probabilities.size(); at += shape.stride) {
      hn::StoreU(hn::LoadU(d, &probabilities[at]) * inverse, d, &probabilities[at]);
    }
  }

  // Each padded place has been counted as a choice among equals.
  const auto padding = static_cast<double>(shape.stride - shape.choices);
  ChoiceTerms terms{padding * std::log(shape.rivals + 1) - hn::GetLane(hn::SumOfLanes(d, loss))};
  for (int i = 0; i < K; ++i) {
    terms.gradient[used[i]] = -hn::GetLane(hn::SumOfLanes(d, mean_sum[i]));
    for (int j = 0; j <= i; ++j) {
      terms.information[used[i]][used[j]] = terms.information[used[j]][used[i]] =
          hn::GetLane(hn::SumOfLanes(d, covariance_sum[i][j]));
    }
  }
  return terms;
}

}  // namespace

ChoiceTerms vector_terms(const Regressors& data, const Weights& weights,
                         std::span<double> probabilities) {
  return data.planes[1] ? terms_of<3>(data, weights, {0, 1, 2}, probabilities)
                        : terms_of<2>(data, weights, {0, 2}, probabilities);
}

}  // namespace proust::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace proust {

HWY_EXPORT(vector_terms);

ChoiceTerms choice_terms(const Regressors& regressors, const Weights& weights,
                         std::span<double> probabilities) {
  return HWY_DYNAMIC_DISPATCH(vector_terms)(regressors, weights, probabilities);
}

std::vector<double> previous_choice_plane(const History& history) {
  const PlaneShape shape(history);
  std::vector<double> plane(shape.size());
  std::size_t n = 0;
  Learner nobody;
  for (const std::vector<Step>& run : history.runs) {
    replay(nobody, run, [&](const Step& step, std::optional<Arm> previous) {
      if (!step.choice) return;
      for (std::size_t rival = 0; rival < shape.rivals; ++rival) {
        plane[rival * shape.stride + n] =
            (previous == PlaneShape::arm_of(rival, *step.choice)) - (previous == step.choice);
      }
      ++n;
    });
  }
  return plane;
}

}  // namespace proust
#endif
