#include "models/catalogue.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "models/learners/average.hpp"
#include "models/learners/chance.hpp"
#include "models/learners/cued.hpp"
#include "models/learners/episodic.hpp"
#include "models/learners/episodic_q.hpp"
#include "models/learners/hybrid.hpp"
#include "models/learners/kalman.hpp"
#include "models/learners/rw.hpp"
#include "models/learners/sampling.hpp"
#include "models/learners/time_constants.hpp"
#include "tasks/input_error.hpp"

namespace proust {

std::span<const Model> catalogue() {
  static const std::array models{
      chance(),          //
      average(),         //
      rw(),              //
      time_constants(),  //
      kalman(),          //
      rw_cued(),         //
      kalman_cued(),     //
      sampling(),        //
      episodic(),        //
      episodic_q(),      //
      episodic_sharp(),  //
      hybrid(),          //
      hybrid_sharp(),    //
  };
  return models;
}

const Model& find_model(std::string_view name) {
  std::vector<std::string> names;
  for (const Model& model : catalogue()) {
    if (model.name == name) return model;
    names.push_back(model.name);
  }
  throw InputError("there is no model '{}'; did you mean '{}'? The models are {}", name,
                   nearest_name(name, names), fmt::join(names, ", "));
}

bool has_cues(const TrialTable& table) {
  for (const Subject& subject : table.subjects) {
    for (const Run& run : subject.runs) {
      for (const Trial& trial : run.trials) {
        if (trial.cue && trial.is_choice_trial()) return true;
      }
    }
  }
  return false;
}

std::vector<const Model*> select_models(const std::vector<std::string>& names, bool cues) {
  std::vector<const Model*> selected;
  const auto add = [&](const Model& model) {
    if (std::ranges::find(selected, &model) == selected.end()) selected.push_back(&model);
  };
  const auto add_if_apt = [&](const Model& model) {
    if (cues || !model.needs_cues) add(model);
  };
  if (names.empty()) {
    for (const char* name : {"chance", "rw", "rw_cued", "episodic", "hybrid"}) {
      add_if_apt(find_model(name));
    }
  }
  for (const std::string& name : names) {
    if (name == "all") {
      std::ranges::for_each(catalogue(), add_if_apt);
    } else {
      add(find_model(name));
    }
  }
  return selected;
}

}  // namespace proust
