#include "runtime/actions/schedule.hpp"

#include "tasks/input_error.hpp"

namespace proust {

PictureSet pictures_of(const Scenario& scenario) {
  if (scenario.pictures.folder.empty()) return default_pictures();
  return folder_pictures(scenario.path_of(scenario.pictures.folder));
}

Schedule preview_schedule(const Scenario& scenario, const std::optional<std::string>& participant,
                          int session) {
  if (session < 1) throw InputError("--session is {}; sessions count from 1", session);
  const Seeds seeds = participant ? participant_seeds(scenario, *participant, session)
                                  : Seeds{scenario.seed, scenario.seed};
  return make_schedule(scenario, seeds, names_of(pictures_of(scenario)));
}

}  // namespace proust
