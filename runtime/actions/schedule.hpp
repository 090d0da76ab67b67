#pragma once

#include <optional>
#include <string>

#include "stimuli/picture_set.hpp"
#include "tasks/scenario.hpp"
#include "tasks/schedule.hpp"

namespace proust {

/// The pictures that a scenario deals from.
PictureSet pictures_of(const Scenario& scenario);

/// The schedule that a participant's session would have or, with no participant, the one that the
/// scenario's seed gives by itself.
Schedule preview_schedule(const Scenario& scenario, const std::optional<std::string>& participant,
                          int session = 1);

}  // namespace proust
