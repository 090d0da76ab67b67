// behaviour, weights and report, through the real program.
#include <catch2/catch.hpp>
#include <nlohmann/json.hpp>

#include "tests/support/lab.hpp"

namespace proust {
namespace {

TEST_CASE("behaviour counts stays, shifts and repeats after a probe, across a miss") {
  const test::Lab lab;
  lab.write("t.csv",
            "probe,answer,choice,reward,ticket\n,,a,1,fox\n,,b,-1,owl\n,,c,1,\n"
            "fox,old,,,\n,,a,1,\n,,,,elk\nowl,new,,,\n,,b,1,\n,,b,1,\n");
  auto people = lab.json({"behaviour", "t.csv", "--models", "none"})["sources"][0];
  CHECK(people["win_stay"]["value"].get<double>() == Approx(1.0 / 3));
  CHECK(people["lose_shift"]["value"] == 1);
  auto& effect = people["probe_effect"];
  CHECK(effect["good"][0]["value"].get<double>() == Approx(2.0 / 3));
  CHECK(effect["good"][1].is_null());
  CHECK(effect["good"][2]["value"].get<double>() == Approx(-1.0 / 3));
  CHECK(effect["bad"][0].is_null());
  CHECK(people["probe_accuracy"]["3-4"]["value"] == 0.5);
}

TEST_CASE("rw weighs an arm's latest reward by alpha, and the one before by alpha (1 - alpha)") {
  auto at_17 = test::Lab().json({"weights", "--models", "rw", "--param", "alpha=0.3"})["trials"][0];
  CHECK(at_17["probed"][0] == 3);
  CHECK(at_17["models"][0]["weights"][15].get<double>() == Approx(0.3));
  CHECK(at_17["models"][0]["weights"][12].get<double>() == Approx(0.21));
}

TEST_CASE("a report keeps names as text, and leaves out what the data lack") {
  const test::Lab lab;
  std::string table = "subject,choice,reward\n<b>idle,,\n";
  for (int i = 0; i < 40; ++i) table += i % 3 == 0 ? "ann,1,0\n" : "ann,2,1\n";
  lab.write("t.csv", table);
  auto json = lab.json({"report", "t.csv", "--out", "r.html", "--free-play", "--seed", "7"});
  CHECK(json["behaviour"]["simulation"] == "free");
  const std::string page = test::read_file(lab / "r.html");
  for (const char* words : {"&lt;b&gt;idle", "Win-stay", "Methods", "seed 7"})
    CHECK_THAT(page, Catch::Contains(words));
  for (const char* words : {"<b>", "The probe effect", "Response times", "<script"})
    CHECK_THAT(page, !Catch::Contains(words));
}

}  // namespace
}  // namespace proust
