#pragma once

#include "runtime/actions/behaviour.hpp"

namespace proust {

/// What was done, with every setting that can change a result, as a paper would say it.
Document methods_section(const BehaviourRequest& request, const FitResult& result);

}  // namespace proust
