// Everything about a data set, on one page.
#pragma once

#include "runtime/actions/behaviour.hpp"

namespace proust {

/// The result's page is the whole report. Throws as describe_behaviour does.
BehaviourResult make_report(BehaviourRequest request);

/// The sentences that head the page.
std::vector<std::string> report_verdicts(const FitResult& fit);

}  // namespace proust
