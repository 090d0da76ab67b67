// Files of plain numbers with no header, separated by commas, semicolons, tabs or spaces.
#pragma once

#include <filesystem>

#include "analysis/synapse/matrix.hpp"

namespace proust::synapse {

/// Throws InputError, at once if it has more than `most` rows or columns.
Matrix read_square_matrix(const std::filesystem::path& path, int most);

/// One row or one column, of this length. Throws InputError.
Vector read_vector(const std::filesystem::path& path, Index length);

}  // namespace proust::synapse
