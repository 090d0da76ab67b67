// The operator's results as JSON, on stdout. Scripts rely on these keys: add, but never rename.
#pragma once

#include <span>

#include "runtime/actions/custody.hpp"
#include "runtime/actions/exchange.hpp"
#include "runtime/actions/replay.hpp"
#include "runtime/actions/sessions.hpp"

namespace proust {

/// `reviews` is empty, or has one for each line; an imported session's is absent.
void print_json(const SessionList& list, std::span<const std::optional<SessionReview>> reviews);
void print_json(const DisplayTiming& timing);
void print_json(std::span<const ReplayResult> results);
void print_json(const MergeResult& result);
void print_json(const Exchanged& result);

}  // namespace proust
