#include <algorithm>
#include <catch2/catch.hpp>
#include <set>

#include "tasks/game.hpp"
#include "tasks/input_error.hpp"
#include "tasks/scenario_file.hpp"

using namespace proust;

namespace {

Schedule schedule_from(const std::string& toml, Seed seed = 1) {
  return make_schedule(parse_scenario({"test.toml", toml}), {seed, seed});
}

/// Plays arm 0, misses the listed trials, and returns the probes.
std::vector<Record> probes_after_missing(const Schedule& schedule, const std::set<int>& missed) {
  std::vector<Record> probes;
  for (Game game(schedule); !game.over();) {
    if (game.next().probe) {
      probes.push_back(game.answer(Answer::Old));
    } else {
      game.choose(missed.contains(game.trials_done() + 1) ? std::nullopt : std::optional(0));
    }
  }
  return probes;
}

void check_plan(const Schedule& schedule, int count, int lures, Range<int> lags, Range<int> gaps) {
  std::set<Picture> pictures;
  int last = 1;
  for (const ScheduledProbe& probe : schedule.probes) {
    const int gap = probe.before - std::exchange(last, probe.before);
    REQUIRE((gap >= gaps.low && gap <= gaps.high));
    pictures.insert(probe.picture);
    lures -= probe.target ? 0 : 1;
    if (!probe.target) continue;
    const int lag = probe.before - *probe.target;
    REQUIRE((lag >= lags.low && lag <= lags.high));
    REQUIRE(schedule.trials.at(*probe.target - 1).ticket == probe.picture);
  }
  REQUIRE(last <= std::ssize(schedule.trials));
  REQUIRE(std::ssize(pictures) == count);
  REQUIRE(lures == 0);
}

}  // namespace

TEST_CASE("by default any count of probes fits as long as there are tickets for the old ones") {
  Random random(1, "test");
  for (int i = 0; i < 300; ++i) {
    const int trials = random.integer(2, 90);
    const int old = random.integer(1, trials - 1);
    const int lures = random.integer(0, trials);
    const std::string toml =
        fmt::format("trials = {}\npictures.tickets = true\nprobes = {{count = {}, lures = {}}}",
                    trials, old + lures, lures);
    INFO(toml);
    check_plan(schedule_from(toml, i), old + lures, lures, {1, 40}, {0, trials});
  }
}

TEST_CASE("probes keep to their lags and gaps for every seed") {
  for (Seed seed = 0; seed < 100; ++seed) {
    const Schedule schedule = schedule_from(R"(trials = 100
      pictures.tickets = true
      probes = {count = 20, lures = 4, lags = [5, 12], gaps = [3, 9]})",
                                            seed);
    check_plan(schedule, 20, 4, {5, 12}, {3, 9});
  }
}

TEST_CASE("without tickets a probe shows a cue and its target is the latest showing") {
  const Schedule schedule = schedule_from("probes = {count = 50, lures = 0}");
  REQUIRE(schedule.probes.size() == 50);
  for (const ScheduledProbe& probe : schedule.probes) {
    for (int t = *probe.target; t < probe.before; ++t) {
      REQUIRE((schedule.trials[t - 1].cue == probe.picture) == (t == probe.target));
    }
  }
}

TEST_CASE("the listed probes of Table 2.8 may repeat a ticket") {
  std::vector<std::pair<int, int>> shown;
  const Schedule schedule = make_schedule(load_scenario("jativa_probes"), {});
  for (const Record& probe : probes_after_missing(schedule, {})) {
    shown.emplace_back(probe.choice_trial, *probe.target);
  }
  CHECK(shown ==
        std::vector<std::pair<int, int>>{
            {10, 2}, {18, 7}, {22, 5}, {30, 28}, {42, 12}, {55, 28}, {60, 3}, {72, 65}, {80, 30}});
}

TEST_CASE("a probe of a missed trial takes the nearest shown ticket that no other probe uses") {
  const Schedule schedule = schedule_from(R"(trials = 9
    pictures.tickets = true
    probes.list = [{before = 7, target = 3}, {before = 8, target = 4}])");
  const std::vector<Record> probes = probes_after_missing(schedule, {1, 2, 3});
  CHECK(probes[0].target == 5);
  CHECK(probes[0].trial.probe == schedule.trials[4].ticket);
  CHECK(probes[1].target == 4);
  CHECK_FALSE(probes_after_missing(schedule, {1, 2, 3, 4, 5, 6})[0].target);
}

TEST_CASE("the game pays the schedule's payoff and a miss shows no ticket") {
  const Schedule schedule = schedule_from(R"(trials = 2
    pictures.tickets = true
    rewards = {centre = [0.25, -0.5], drift = 0, noise = 0, endowment = 100})");
  Game game(schedule);
  const Record paid = game.choose(1);
  CHECK(paid.trial.reward == -50);
  CHECK(paid.trial.ticket);
  const Record missed = game.choose(std::nullopt);
  CHECK(missed.trial == Trial{.cue = schedule.trials[1].cue});
  CHECK(missed.score == 50);
  CHECK(game.over());
}
