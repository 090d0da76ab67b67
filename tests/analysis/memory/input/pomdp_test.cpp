#include "analysis/memory/input/pomdp.hpp"

#include <catch2/catch.hpp>
#include <filesystem>
#include <fstream>

#include "analysis/memory/input/load.hpp"
#include "listing.hpp"
#include "tasks/random.hpp"

using namespace proust::memory;
using Catch::Contains;

namespace {

const std::string preamble =
    "values: cost discount: 0.9 # any order\nstates: a b c\nactions: go\nobservations: x y\n";
const std::string still = "T: * identity\nO: * : * : x 1\n";

std::string read(const std::string& text) { return listing(parse_pomdp(text, "p")); }

}  // namespace

TEST_CASE("a POMDP's matrices, rows and single entries say the same") {
  const std::string entries = GENERATE(
      "T: go\n0 .5 .5\n0 0 1\n1 0 0\nO: go\n1 0\n0.2 8e-1\n0 1",
      "T: go : a\n0 .5 .5 T: 0 : 1 0 0 1 T:*:c 1 0 0 O:go:a 1 0 O:go:b uniform O:go:c 0 +1",
      "T:go:a:b .5 T:go:a:2 .5 T:go:b:c 1 T:go:c:a 1 O:*:a:x 1 O:*:b:* .5 O:*:c:1 1",
      "T:go uniform T:go:a:* .5 T:go:a:a 0 T:go:b:* 0 T:go:b:c 1 T:go:c 1 0 0 O:* uniform O:*:a 1 "
      "0 O:*:c:x 0.0 O:*:c:y 1.0");
  CHECK(read(preamble + entries) == "a=x>b,c! b=x|y>c! c=y>a!");
}

TEST_CASE("every form of start is read, and reset goes back to it") {
  const auto [start, expected] = GENERATE(table<std::string, std::string>({
      {"", "a=x>a! b=x>b! c=x>a,b,c!"},
      {"start: uniform", "a=x>a! b=x>b! c=x>a,b,c!"},
      {"start: 0.333 0.333 0.333", "a=x>a! b=x>b! c=x>a,b,c!"},
      {"start: 1 0 0", "a=x>a! b=x>b c=x>a"},
      {"start: b", "a=x>a b=x>b! c=x>b"},
      {"start: 1", "a=x>a b=x>b! c=x>b"},
      {"start include: a 2", "a=x>a! b=x>b c=x>a,c!"},
      {"start exclude: a 2", "a=x>a b=x>b! c=x>b"},
  }));
  CHECK(read(preamble + start + "\n" + still + "T: go : c reset") == expected);
}

TEST_CASE("moves and observations are the union over actions, however unlikely") {
  CHECK(read("states: 2 actions: 2 observations: 2 T:0 identity T:1:*:0 1 O:0 identity O:1:* 1 "
             "1e-60") == "0=0|1>0! 1=0|1>0,1!");
}

TEST_CASE("a state that nothing leads to needs no observation") {
  CHECK(read(preamble + "start: a T:*:*:b 1 O:*:b:y 1 O:*:c:x 1") ==
        "a=nothing yet>b! b=y>b c=x>b");
}

TEST_CASE("without observations, each state is seen as itself") {
  CHECK(read("states: a b actions: 1 start: a T: 0 0 1 1 0 R:0:a:b 3") == "a=a>b! b=b>a");
}

TEST_CASE("rewards of every form are read, and give no correct action") {
  const Task task =
      parse_pomdp(preamble + still + "R:*:a:*:y -1 R:go:a:b 1 - 2 R:0:* 1 2 3 4 5 6", "p");
  for (const State& state : task.states) CHECK_FALSE(state.correct);
}

TEST_CASE("a POMDP file is known by its name, however it was saved") {
  const auto path = std::filesystem::current_path() / GENERATE("one.95.POMDP", "one.pomdp.txt");
  std::ofstream(path) << "\xEF\xBB\xBF# caf\xE9\rstates:\xC2\xA0"
                         "1\r\nactions:\t1\r\nstart: 1 T: 0 identity";
  CHECK(listing(load_task(path)) == "0=0>0!");
  CHECK_THROWS_WITH(load_task(path, {"seed=2"}), Contains("only a bandit scenario"));
  std::filesystem::resize_file(path, 16'000'001);
  CHECK_THROWS_WITH(load_task(path), Contains("a task may have 16000000"));
  std::filesystem::remove(path);
}

TEST_CASE("random overriding entries leave what a dense table would hold") {
  proust::Random random(1, "entries");
  for (int round = 0; round < 200; ++round) {
    std::string text = "states: 3 actions: 2\n";
    double dense[2][3][3] = {};
    const auto word = [](int index) { return index < 0 ? "*" : std::to_string(index); };
    for (int entry = 0; entry < 8; ++entry) {
      const int a = random.integer(-1, 1), s = random.integer(-1, 2), t = random.integer(-1, 1);
      const double chance = 0.25 * random.integer(0, 1);
      text += "T:" + word(a) + ":" + word(s) + ":" + word(t) + " " + std::to_string(chance) + "\n";
      for (int i = 0; i < 18; ++i) {
        if ((a < 0 || a == i / 9) && (s < 0 || s == i / 3 % 3) && (t < 0 || t == i % 3))
          dense[i / 9][i / 3 % 3][i % 3] = chance;
      }
    }
    const Pomdp pomdp = read_pomdp(text, "p");
    for (int row = 0; row < 6; ++row) {
      double found[3] = {};
      for (const Chance chance : pomdp.moves[row].settled())
        found[chance.column] += chance.probability;
      REQUIRE(std::ranges::equal(found, dense[row / 3][row % 3]));
    }
  }
}

TEST_CASE("a faulty POMDP is refused with its line") {
  const auto [text, message] = GENERATE(table<std::string, std::string>({
      {preamble + "T: go\n1 0 0\n.5 .4 0\n0 0 1",
       "p, line 7: the probabilities of `T: go : b` sum to 0.9, not 1"},
      {preamble + still + "O: go : c : y 0.5",
       "line 7: the probabilities of `O: go : c` sum to 1.5"},
      {preamble + "T: go identity\n",
       "line 5: the file ends with no probabilities for `O: go : a`"},
      {preamble + "T: goo identity", "line 5: unknown action `goo`; did you mean `go`?"},
      {preamble + "R: go : 3 : * : * 1", "line 5: there is no state 3"},
      {preamble + "T: go : a\n1 0\nT: go uniform", "line 7: expected probability 3 of 3"},
      {preamble + "T: go : a\n1 0 0 0", "line 6: the entry that begins on line 5 has too many"},
      {preamble + "T: go : a 0,5 0,5 0", "but found `0,5`"},
      {preamble + "T: go : a : a nan", "but found `nan`"},
      {preamble + "T: go : a : a -1", "but found `-1`"},
      {preamble + "O: go identity", "as many observations as states"},
      {preamble + "start: 0.5 0 0", "line 5: the start's probabilities sum to 0.5"},
      {preamble + "start exclude: a b c", "no state to start in"},
      {preamble + still + "start: a", "line 7: give `start:` once"},
      {"states: a\r\nb a", "line 2: `a` is listed twice"},
      {"sates: 2", "did you mean `states:`?"},
      {"\xFF\xFEs", "save the file as UTF-8"},
      {"", "`states:` must come before"},
      {"states: 99999999999", "1 to 200000 states"},
      {"states: 2000 actions: 2000", "the limit is 1000000"},
      {"states: 5000 actions: 1 T: * uniform", "more than 10000000 probabilities"},
  }));
  CHECK_THROWS_WITH(parse_pomdp(text, "p"), Contains(message));
}
