// The report's pictures of a group.
#pragma once

#include <string>
#include <vector>

#include "analysis/compare/group.hpp"
#include "analysis/compare/quality.hpp"
#include "analysis/plot/document.hpp"

namespace proust {

/// A row for each subject.
TextTable quality_table(const std::vector<std::string>& labels,
                        const std::vector<Quality>& quality);
/// The range of each measure, and a dot for each subject.
Document quality_overview(const std::vector<Quality>& quality);

Plot frequency_plot(const GroupComparison& comparison);
/// Each subject's log evidence for each model, less that for `baseline`.
Plot lead_plot(const std::vector<Ranking>& rankings, const std::string& baseline);
/// A plot for each parameter's name, of its estimates in every model that has it.
std::vector<Plot> parameter_plots(const std::vector<Ranking>& rankings);

}  // namespace proust
