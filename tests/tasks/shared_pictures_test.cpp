#include <catch2/catch.hpp>
#include <cmath>
#include <map>
#include <set>

#include "tasks/scenario_file.hpp"
#include "tasks/schedule.hpp"

using namespace proust;

namespace {

Schedule schedule_with(const std::string& pictures) {
  const std::string text =
      "trials = 400\nprobes = {count = 40, lures = 10}\n[pictures]\n" + pictures;
  return make_schedule(parse_scenario({"mine", text}), {5, 5});
}

}  // namespace

TEST_CASE("locations share so many pictures, and each keeps its own") {
  const Schedule own = schedule_with("");
  const Schedule shared = schedule_with("distinct = 5");
  std::map<int, Picture> cue_at;
  std::set<Picture> cues;
  for (std::size_t t = 0; t < own.trials.size(); ++t) {
    const ScheduledTrial& trial = shared.trials[t];
    CHECK(cue_at.emplace(trial.location, *trial.cue).first->second == trial.cue);
    cues.insert(*trial.cue);
    CHECK(trial.location == own.trials[t].location);
    CHECK(trial.payoffs == own.trials[t].payoffs);
  }
  CHECK(cue_at.size() > 20);
  CHECK(cues.size() == 5);
  CHECK(shared.pictures.size() == 5 + 10);
  CHECK(schedule_with("distinct = 400") == own);
}

TEST_CASE("a probe of a shared picture recalls its latest showing, and a lure is new") {
  const Schedule schedule = schedule_with("distinct = 5");
  REQUIRE(schedule.probes.size() == 40);
  for (const ScheduledProbe& probe : schedule.probes) {
    std::optional<int> latest;
    for (int t = 1; t < probe.before; ++t) {
      if (schedule.trials[t - 1].cue == probe.picture) latest = t;
    }
    CHECK(probe.target == latest);
  }
}

TEST_CASE("a shared picture's look takes one step a trial, wherever it is shown") {
  const Schedule schedule = schedule_with("distinct = 1\nlook_drift = 0.01\nlook_decay = 1");
  double squares = 0;
  for (int t = 1; t < 400; ++t)
    squares += std::pow(schedule.trials[t].look.tint - schedule.trials[t - 1].look.tint, 2);
  CHECK(std::sqrt(squares / 399) == Approx(0.01).epsilon(0.15));
}

TEST_CASE("sharing needs cues, and at least one picture") {
  CHECK_THROWS_WITH(schedule_with("distinct = 2\ncues = false"),
                    Catch::Contains("line 4") && Catch::Contains("counts cue pictures"));
  CHECK_THROWS_WITH(schedule_with("distinct = 0"), Catch::Contains("pictures.distinct"));
}
