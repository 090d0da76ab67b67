#include "runtime/cli/pilot_json.hpp"

#include "analysis/pilot/pages.hpp"
#include "runtime/cli/json.hpp"

namespace proust {
namespace {

/// NaN becomes null.
Json by_models(const Recovery& recovery, const Recovery::Matrix& matrix,
               bool columns_first = false) {
  Json json = Json::object();
  for (std::size_t i = 0; i < matrix.size(); ++i) {
    for (std::size_t j = 0; j < matrix.size(); ++j) {
      json[recovery.models[i].model][recovery.models[j].model] =
          columns_first ? matrix[j][i] : matrix[i][j];
    }
  }
  return json;
}

Json recovered_json(const RecoveredModel& model) {
  Json json = Json::object();
  for (std::size_t i = 0; i < model.parameters.size(); ++i) {
    const RecoveredParameter& one = model.parameters[i];
    Json trade_offs = Json::object();
    for (std::size_t j = 0; j < model.parameters.size(); ++j) {
      if (j != i) trade_offs[model.parameters[j].name] = model.trade_offs[i][j];
    }
    json[one.name] = {{"correlation", maybe(one.correlation)},
                      {"bias", one.bias},
                      {"spread", one.spread},
                      {"trade_offs", trade_offs},
                      {"true", one.truths},
                      {"fitted", one.estimates}};
  }
  return json;
}

Json judged_json(const JudgedDesign& judged, const std::vector<std::string>& models) {
  Json json{{"trials", judged.scenario.trials},
            {"minutes", judged.minutes},
            {"sets", judged.scenario.source.sets},
            {"identified", judged.identified.value},
            {"interval", {judged.identified.low, judged.identified.high}}};
  for (std::size_t i = 0; i < models.size(); ++i)
    json["by_model"][models[i]] = judged.by_model[i].value;
  return json;
}

}  // namespace

void print_json(const Tournament& tournament) {
  std::vector<std::string> names;
  names.reserve(tournament.entrants.size());
  for (const Entrant& entrant : tournament.entrants) names.push_back(entrant.model);
  Json models = Json::array();
  for (const auto& [model, parameters, reward] : tournament.entrants) {
    models.push_back({{"model", model},
                      {"reward", reward.value},
                      {"interval", {reward.low, reward.high}},
                      {"parameters", parameters}});
  }
  print({{"chance", tournament.chance},
         {"maximum", tournament.maximum},
         {"tasks", tournament.tasks},
         {"models", models},
         {"anova", anova_json(tournament.paired, names)},
         {"unpaired_anova", anova_json(tournament.one_way, names)}});
}

void print_json(const Recovery& recovery) {
  Json json{{"confusion", by_models(recovery, recovery.confusion)},
            {"inversion", by_models(recovery, recovery.inversion, true)},
            {"bic_differences", by_models(recovery, recovery.bic_differences)},
            {"subjects", recovery.players},
            {"minutes", recovery.minutes},
            {"verdict", recovery_verdict(recovery)}};
  for (const RecoveredModel& model : recovery.models)
    json["participants_needed"][model.model] = maybe(model.participants);
  for (const RecoveredModel& model : recovery.models)
    json["parameters"][model.model] = recovered_json(model);
  print(json);
}

void print_json(const Design& design) {
  print({{"start", judged_json(design.start, design.models)},
         {"found", judged_json(design.found, design.models)},
         {"gain", design.gain.value},
         {"gain_interval", {design.gain.low, design.gain.high}}});
}

}  // namespace proust
