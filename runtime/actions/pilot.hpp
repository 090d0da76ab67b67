// Piloting a scenario with simulated players. Each action also writes the files asked for.
#pragma once

#include "analysis/pilot/pages.hpp"
#include "runtime/actions/input.hpp"
#include "runtime/actions/page_files.hpp"

namespace proust {

struct PilotRequest {
  std::string scenario;
  std::vector<std::string> sets;
  std::vector<std::string> models;  ///< Names or "all"; with none, the main ones.
  Parameters parameters;            ///< See populations_of.
  InputOptions like;   ///< If it has paths, players take the parameters fitted to these data.
  int subjects = 100;  ///< Of each model.
  PageFiles files;
  Effort effort;
};

template <class Result>
struct Piloted {
  Result result;
  Document page;
  std::vector<std::string> notes;  ///< On the data of `like`.
};

Piloted<Tournament> pilot_tournament(const PilotRequest& request);
Piloted<Recovery> pilot_recovery(const PilotRequest& request);

struct DesignRequest {
  /// Gives the keys to vary in the starting scenario. If it gives none, the usual ones are.
  std::function<std::vector<Variation>(const Scenario&)> variations;
  std::optional<double> minutes;  ///< By default, the starting scenario's.
  int designs = DesignOptions{}.designs;
  int search_subjects = DesignOptions{}.search_players;
  std::optional<std::filesystem::path> write;
};

Piloted<Design> pilot_design(const PilotRequest& request, const DesignRequest& search);

/// Writes a file that gives this scenario from wherever it is put. It never replaces the file that
/// the scenario was read from, whose comments would be lost.
void save_scenario(Scenario scenario, const std::filesystem::path& path);

}  // namespace proust
