#include "analysis/stats/distributions.hpp"

#include <algorithm>
#include <boost/math/distributions/normal.hpp>
#include <boost/math/distributions/students_t.hpp>
#include <boost/math/special_functions/digamma.hpp>
#include <boost/math/special_functions/gamma.hpp>
#include <cmath>

namespace proust {
namespace {

namespace math = boost::math;
using Policy = math::policies::policy<math::policies::promote_double<false>>;
using Student = math::students_t_distribution<double, Policy>;

}  // namespace

double digamma(double x) { return math::digamma(x, Policy()); }

double log_gamma(double x) { return math::lgamma(x, Policy()); }

double normal_quantile(double probability) {
  return quantile(math::normal_distribution<double, Policy>(), probability);
}

double student_quantile(double probability, double degrees_of_freedom) {
  return quantile(Student(degrees_of_freedom), probability);
}

double student_two_sided_p(double t, double degrees_of_freedom) {
  return 2 * cdf(Student(degrees_of_freedom), -std::abs(t));
}

// A Dirichlet variable is independent gamma variables over their sum, so component k is the largest
// with probability  integral of f_k(x) prod_{j != k} F_j(x) dx.  Over ln x the integrand is smooth
// and vanishes at both ends, where the trapezoid rule converges geometrically.
std::vector<double> dirichlet_exceedance(std::span<const double> counts) {
  constexpr int steps = 400;
  constexpr double tail = 1e-15;
  const double largest = std::ranges::max(counts);
  const double from = std::log(math::gamma_p_inv(largest, tail, Policy()));
  const double step = (std::log(math::gamma_q_inv(largest, tail, Policy())) - from) / steps;

  std::vector<double> chances(counts.size());
  std::vector<double> below(counts.size());
  for (int i = 0; i <= steps; ++i) {
    const double x = std::exp(from + i * step);
    double all_below = 1;
    for (std::size_t k = 0; k < counts.size(); ++k) {
      below[k] = math::gamma_p(counts[k], x, Policy());
      all_below *= below[k];
    }
    for (std::size_t k = 0; k < counts.size(); ++k) {
      chances[k] +=
          math::gamma_p_derivative(counts[k], x, Policy()) * all_below / below[k] * x * step;
    }
  }
  for (double& chance : chances) chance = std::min(chance, 1.0);
  return chances;
}

}  // namespace proust
