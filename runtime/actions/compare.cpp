#include "runtime/actions/compare.hpp"

#include "analysis/compare/evidence_table.hpp"
#include "runtime/actions/input.hpp"
#include "tasks/input_error.hpp"

namespace proust {

CompareResult compare_models(const CompareRequest& request) {
  if (is_study(request.path)) {
    throw InputError(
        "{0} is a study, not a table of log evidences. To compare models on it, run proust fit "
        "{0}.",
        request.path.string());
  }
  EvidenceTable table = read_evidence(request.path, request.models);
  return {compare_group(table.evidence), std::move(table.notes)};
}

}  // namespace proust
