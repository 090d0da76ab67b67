#include "runtime/actions/compare.hpp"

#include "analysis/compare/evidence_table.hpp"

namespace proust {

CompareResult compare_models(const CompareRequest& request) {
  EvidenceTable table = read_evidence(request.path, request.models);
  return {compare_group(table.evidence), std::move(table.notes)};
}

}  // namespace proust
