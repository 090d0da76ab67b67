// The worked examples of Zilli and Hasselmo (2008), and small cases worked by hand.
#include <catch2/catch.hpp>

#include "analysis/memory/analysis.hpp"
#include "analysis/memory/formulas.hpp"
#include "analysis/memory/input/load.hpp"
#include "analysis/memory/search.hpp"

using namespace proust::memory;
using Catch::Contains;

namespace {

using Names = std::vector<std::string>;

struct Example {
  explicit Example(const std::string& text)
      : task(text.find('[') == std::string::npos ? load_task(text) : parse_task(text, "test.toml")),
        world(task) {}

  Observation seen(const std::string& name) const {
    return find_observation(task, name, "The test");
  }
  Analysis with(const std::string& strategy, std::optional<int> capacity = {}) const {
    return analyse(world, {parse_strategy(strategy, task), capacity},
                   {.formulas = true, .threads = 1});
  }
  bool is_solved_by(const std::string& strategy) const { return with(strategy).verdict->solves(); }

  Row row(const std::string& strategy, const std::string& observation,
          const std::string& memory) const {
    for (const Row& one : with(strategy).rows) {
      if (one.policy_state.observation == seen(observation) &&
          to_text(one.policy_state.mind, task) == memory)
        return one;
    }
    return {};
  }
  Names names(const std::vector<StateId>& states) const {
    Names all(states.size());
    std::ranges::transform(states, all.begin(),
                           [&](StateId state) { return task.states[state].name; });
    return all;
  }
  Names states(const std::string& strategy, const std::string& observation,
               const std::string& memory) const {
    return names(row(strategy, observation, memory).states);
  }

  Task task;
  World world;
};

}  // namespace

TEST_CASE("figure 1 comes out as the paper says") {
  const Example figure("figure1");
  CHECK(figure.names(backward(figure.world, seen_as(figure.world, figure.seen("yellow")), 1)) ==
        Names{"G1", "G2"});
  CHECK(figure.names(backward(figure.world, seen_as(figure.world, figure.seen("green")), 2)) ==
        Names{"Y", "M"});
  CHECK(figure.states("cue, advance 1", "green", "retrieved yellow (cue green)") ==
        Names{"G1", "G2"});
  CHECK(figure.states("cue, advance 2", "green", "retrieved red (cue green)") == Names{"G1"});
}

TEST_CASE("both of the paper's strategies find the parked car, unless it moves") {
  const std::string strategy =
      GENERATE("associate 1, cue associate, advance 1", "cue, advance 1, cue retrieved, advance 1");
  CHECK(Example("parking").is_solved_by(strategy));
  CHECK_FALSE(Example("parking").is_solved_by("cue, advance 1"));
  const Example moved("parking_moved");
  const Analysis analysis = moved.with(strategy);
  CHECK_FALSE(analysis.verdict->solves_in_long_run());
  const auto correct_after = [&](const History& history) {
    return moved.task.states[moved.world[history.nodes.back()].state].correct;
  };
  CHECK(correct_after(analysis.confused.at(0)) != correct_after(analysis.confused.at(1)));
}

TEST_CASE(
    "packaging needs both cue and memory held, and neither alone says more, as in theorem B4") {
  const Example task("packaging");
  CHECK(task.is_solved_by("cue, advance 1, hold retrieved+cue, move 2"));
  CHECK(task.states("cue, advance 1, hold retrieved+cue, move 2", "green",
                    "held magenta (cue blue)") == Names{"G1"});
  CHECK(task.states("hold, move 2", "green", "held blue") == Names{"G1", "G2"});
  CHECK(task.states("cue, advance 1, hold retrieved, move 2", "green", "held magenta") ==
        Names{"G1", "G3"});
}

TEST_CASE("a held first item cues a list, and a held associate can lose a sample") {
  CHECK(Example("serial_recall").is_solved_by("hold, move 3, cue held, advance 1"));
  CHECK_FALSE(Example("serial_recall").is_solved_by("hold, move 3"));
  CHECK(Example("delayed_matching").is_solved_by("hold, move 2"));
  CHECK_FALSE(Example("delayed_matching").is_solved_by("associate 1, hold associate, move 2"));
}

TEST_CASE("working memory solves 2-back and 1-2-AX with enough slots") {
  CHECK(Example("two_back").is_solved_by("hold, move 2"));
  CHECK_FALSE(Example("two_back").is_solved_by("hold, move 1"));
  CHECK(Example("12ax").is_solved_by("hold, move 2, hold, move 1, hold, move 1"));
}

TEST_CASE("an episode's last state does not take up the whole long run") {
  Example task(R"(
    start = ["A", "B"]
    states = {A = "x", B = "x", End = "end"}
    moves = {A = ["End"], B = ["End"], End = ["End"]})");
  CHECK(task.with("").bits == 0);
  task.task.has_episodes = true;
  CHECK(task.with("").bits == Approx(0.5));
}

TEST_CASE("each plus of Table 1 has a witness, and no minus has one") {
  std::string table(12, '-');
  for (const char* name : {"packaging", "parking", "serial_recall", "delayed_matching"}) {
    const Example example(name);
    const std::vector<Interaction> cells =
        interactions(example.world, {.largest_count = 3, .threads = 1});
    for (std::size_t i = 0; i < cells.size(); ++i) {
      if (cells[i].witness) table[i] = '+';
    }
  }
  CHECK(table == "----+--+++++");
}

TEST_CASE("the formulas list a path that runs through the cue again, and the table does not") {
  const Example task(R"(
    start = ["C1"]
    states = {C1 = "cue", C2 = "cue", Q = "q", C3 = "cue"}
    moves = {C1 = ["C2"], C2 = ["Q"], Q = ["C3"], C3 = ["C1"]})");
  const Row row = task.row("cue, advance 2", "cue", "retrieved q (cue cue)");
  CHECK(row.states.empty());
  CHECK(task.names(row.impossible) == Names{"C3"});
}

TEST_CASE("shares are long-run averages, in a periodic task that falls into one of two loops") {
  const Example task(R"(
    start = ["S"]
    states = {S = "s", T = "s", A = "x", B = "y", C = "x"}
    moves = {S = ["T", "A"], T = ["A", "C"], A = ["B"], B = ["A"], C = ["C"]})");
  // The loop of A and B is reached three times in four.
  CHECK(task.row("", "x", "").share == Approx(0.625));
  CHECK(task.row("", "x", "").probabilities.at(0) == Approx(0.6));
  CHECK(task.row("", "s", "").share == 0);
  CHECK(task.with("").bits == Approx(0.625 * 0.9709505945));
  CHECK(task.with("hold, move 1").bits == 0);
}

TEST_CASE("a failure to retrieve beyond the capacity can itself solve a task") {
  const Example task(R"(
    start = ["Short"]
    states = {Short = "test", Long = "test", A = "wait", B = "wait", C = "wait"}
    moves = {Short = ["A", "B"], Long = ["A", "B"], A = ["Short"], B = ["C"], C = ["Long"]}
    correct = {Short = "x", Long = "y"})");
  CHECK_FALSE(task.with("cue").verdict->solves_in_long_run());
  CHECK(task.with("cue", 2).verdict->solves_in_long_run());
  CHECK_FALSE(task.with("cue", 2).verdict->solves());  // The very first test fails to retrieve too.
}

TEST_CASE("a strategy that fits only some delays does not solve a task") {
  const Analysis analysis = Example("parking").with("move until car, move 1, hold, move 2");
  CHECK_FALSE(analysis.verdict->confusion);
  CHECK(analysis.verdict->missed);
}

TEST_CASE("the search finds that alternation needs only working memory") {
  const Example task("alternation");
  const std::vector<SystemsResult> results = search_strategies(task.world, {.threads = 1});
  CHECK(results.at(0).solutions.empty());
  CHECK(results.at(1).systems == "working");
  CHECK(to_text(results.at(1).solutions.at(0).strategy, task.task) == "hold, move 2");
  CHECK(to_text(results.at(2).solutions.at(0).strategy, task.task) == "cue, advance 1");
}

TEST_CASE("a malformed strategy is refused with its step") {
  const Task task = load_task("figure1");
  CHECK(parse_strategy(" HOLD ,Move  until green, ", task) ==
        parse_strategy("hold, move until green", task));
  CHECK_THROWS_WITH(parse_strategy("hold, mvoe 2", task), Contains("Step 2") && Contains("'move'"));
  CHECK_THROWS_WITH(parse_strategy("cue, move 1, advance 1", task),
                    Contains("Step 3") && Contains("`cue`"));
  CHECK_THROWS_WITH(parse_strategy("cue held", task), Contains("Step 1") && Contains("`hold`"));
  CHECK_THROWS_WITH(parse_strategy("move until gren", task), Contains("'green'"));
  for (const char* bad : {"move", "move -1", "move 1.5", "move 99999999999", "hold move 2"}) {
    CHECK_THROWS_WITH(parse_strategy(bad, task), Contains("Step 1"));
  }
}
