// memory and synapse, through the real program.
#include "tests/support/lab.hpp"

namespace proust {
namespace {

using Catch::Contains;

TEST_CASE("memory prints the promised rows, and points out names that nearly match") {
  const test::Lab lab;
  const std::string task =
      "states = {R = 'red', B = 'blue', G1 = 'green', G2 = 'green'}\n"
      "moves = {R = 'G1', G1 = 'B', B = 'G2', G2 = 'R'}\n";
  lab.write("t.toml", task);
  const auto rows = lab.json(
      {"memory", "t.toml", "--strategy", "hold, move 1", "--observation", "green"})["rows"];
  REQUIRE(rows.size() == 2);
  CHECK(rows[0]["observation"] == "green");
  CHECK(rows[0]["memory"] == "held red");
  CHECK(rows[0]["failed"] == false);
  CHECK(rows[0]["states"] == nlohmann::json{"G1"});
  CHECK(lab.run({"memory", "t.toml"}).err.empty());

  lab.write("t.toml", task + "correct = {G1 = 'left', G2 = 'Left'}\nassociates = {red = 'Blue'}");
  CHECK_THAT(lab.run({"memory", "t.toml", "--json"}).err,
             Contains("'left' and 'Left'") && Contains("'blue' and 'Blue'"));
}

TEST_CASE("synapse prints the promised measures of a user's matrix") {
  const test::Lab lab;
  lab.write("line.csv", "0,0\n1,0\n");
  lab.write("first.csv", "3\n0\n");
  // A delay line of gain 1 has F(k, k) = 1 / (k + 1).
  const auto linear =
      lab.json({"synapse", "linear", "--matrix", "line.csv", "--input", "first.csv"});
  CHECK(linear["total"].get<double>() == Approx(1.5));
  CHECK(linear["curve"][1].get<double>() == Approx(0.5));
  CHECK(linear["amplification"][1].get<double>() == Approx(1));
  CHECK(linear["spatial_trace"].get<double>() == Approx(2));

  // A symmetric matrix is normal, so with static synapses its total is 1.
  lab.write("w.csv", "0,0.5\n0.5,0\n");
  lab.write("rates.csv", "4\n6\n");
  const auto network = lab.json(
      {"synapse", "network", "--matrix", "w.csv", "--rates", "rates.csv", "--input", "first.csv"});
  CHECK(network["static"]["total"].get<double>() == Approx(1));
  CHECK(network["dynamic"]["total"] > network["dynamic"]["total_neurons"]);
}

}  // namespace
}  // namespace proust
