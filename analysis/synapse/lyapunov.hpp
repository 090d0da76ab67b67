// The discrete Lyapunov equation, by doubling: adding P X P' to X doubles the terms of its sum, for
// P = A, A^2, A^4, ... So even a memory of a million steps takes a few dozen products.
#pragma once

#include "analysis/synapse/matrix.hpp"
#include "analysis/synapse/measures.hpp"

namespace proust::synapse {

class Lyapunov {
 public:
  /// A must be stable.
  Lyapunov(const Matrix& step, const Spectrum& spectrum);

  /// sum_k A^k X A^k', for a symmetric X.
  Matrix sum_forward(const Matrix& terms) const { return sum(terms, false); }
  /// sum_k A^k' X A^k
  Matrix sum_backward(const Matrix& terms) const { return sum(terms, true); }

 private:
  Matrix sum(Matrix terms, bool backward) const;

  std::optional<Matrix> entry_;
  std::vector<Matrix> powers_;
};

}  // namespace proust::synapse
