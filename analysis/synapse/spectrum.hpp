#pragma once

#include "analysis/synapse/matrix.hpp"
#include "analysis/synapse/measures.hpp"

namespace proust::synapse {

Spectrum spectrum_of(const Matrix& matrix);

}  // namespace proust::synapse
