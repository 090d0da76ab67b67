#include "models/recall.hpp"

#include <algorithm>
#include <array>

// Highway compiles this file once for each instruction set, and picks one at run time.
#define HWY_TARGET_INCLUDE "models/recall.cpp"
#include <hwy/foreach_target.h>
// The rest of Highway must come after foreach_target.h.
#include <hwy/contrib/math/math-inl.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace proust::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
constexpr std::size_t kMostLanes = 8;
using Tag = hn::CappedTag<double, kMostLanes>;
using Vector = hn::Vec<Tag>;

/// A scalar is Width doubles: its value, then its slopes. This gives a vector of each.
template <class T, std::size_t Width>
HWY_INLINE void load(const T* scalars, Vector (&to)[Width]) {
  const Tag d;
  const auto* from = reinterpret_cast<const double*>(scalars);
  if constexpr (Width == 1) to[0] = hn::LoadU(d, from);
  if constexpr (Width == 2) hn::LoadInterleaved2(d, from, to[0], to[1]);
  if constexpr (Width == 3) hn::LoadInterleaved3(d, from, to[0], to[1], to[2]);
}

template <class T, std::size_t Width = sizeof(T) / sizeof(double)>
HWY_INLINE T total(const Vector (&sums)[Width]) {
  T result = hn::GetLane(hn::SumOfLanes(Tag(), sums[0]));
  if constexpr (Width > 1) {
    for (std::size_t k = 1; k < Width; ++k) {
      result.slope[k - 1] = hn::GetLane(hn::SumOfLanes(Tag(), sums[k]));
    }
  }
  return result;
}

template <class T, std::size_t Width = sizeof(T) / sizeof(double)>
T weighted_mean(std::span<const T> gaps, std::span<const T> items, const T& lambda) {
  const Tag d;
  const std::size_t lanes = hn::Lanes(d);
  if (items.size() < lanes) return recall<T>(gaps, items, lambda);
  const Vector zero = hn::Zero(d);
  const Vector rate = hn::Set(d, -value_of(lambda));
  Vector sum[Width], mass[Width], gap[Width], item[Width];
  for (std::size_t k = 0; k < Width; ++k) sum[k] = mass[k] = zero;

  for (std::size_t next = 0; next < items.size(); next += lanes) {
    // The last vector overlaps the one before it, and gives no weight to what they share.
    const std::size_t at = std::min(next, items.size() - lanes);
    load(&gaps[at], gap);
    load(&items[at], item);
    const Vector distance = hn::Sqrt(hn::Max(gap[0] + gap[0], zero));
    const Vector weight = hn::IfThenZeroElse(hn::FirstN(d, next - at), hn::Exp(d, rate * distance));
    mass[0] += weight;
    sum[0] += weight * item[0];
    if constexpr (Width > 1) {
      const Vector per_gap = hn::IfThenElseZero(distance > zero, rate / distance);
      for (std::size_t k = 1; k < Width; ++k) {
        const Vector slope =
            weight * (per_gap * gap[k] - distance * hn::Set(d, lambda.slope[k - 1]));
        mass[k] += slope;
        sum[k] += slope * item[0] + weight * item[k];
      }
    }
  }
  return total<T>(sum) / total<T>(mass);
}

}  // namespace

double recall_0(std::span<const double> gaps, std::span<const double> items, const double& lambda) {
  return weighted_mean(gaps, items, lambda);
}
Dual<1> recall_1(std::span<const Dual<1>> gaps, std::span<const Dual<1>> items,
                 const Dual<1>& lambda) {
  return weighted_mean(gaps, items, lambda);
}
Dual<2> recall_2(std::span<const Dual<2>> gaps, std::span<const Dual<2>> items,
                 const Dual<2>& lambda) {
  return weighted_mean(gaps, items, lambda);
}

}  // namespace proust::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace proust {

HWY_EXPORT(recall_0);
HWY_EXPORT(recall_1);
HWY_EXPORT(recall_2);

double recall(std::span<const double> gaps, std::span<const double> items, const double& lambda) {
  return HWY_DYNAMIC_DISPATCH(recall_0)(gaps, items, lambda);
}
Dual<1> recall(std::span<const Dual<1>> gaps, std::span<const Dual<1>> items,
               const Dual<1>& lambda) {
  return HWY_DYNAMIC_DISPATCH(recall_1)(gaps, items, lambda);
}
Dual<2> recall(std::span<const Dual<2>> gaps, std::span<const Dual<2>> items,
               const Dual<2>& lambda) {
  return HWY_DYNAMIC_DISPATCH(recall_2)(gaps, items, lambda);
}

}  // namespace proust
#endif
