#include <catch2/catch.hpp>

#include "tests/support/desktop.hpp"
#include "tests/support/query.hpp"

using namespace proust::test;

TEST_CASE("the console runs the participant typed in, and hides until their session is over") {
  const TemporaryFolder folder;
  const Desktop desktop;
  folder.write("brisk.toml",
               "trials = 2\ntiming = {answer = 100, choice = 0.02, outcome = 0.02, blank = 0.02}");
  Process console(desktop.on({PROUST_PROGRAM}), folder.path());
  const auto is_shown = [&](const std::string& title) {
    return desktop.xdotool({"search", "--onlyvisible", "--name", "^" + title + "$"}).status == 0;
  };
  REQUIRE(desktop.focus("proust console"));
  desktop.xdotool({"type", "--", "-007 a"});
  desktop.press("shift+Tab");  // Back to the scenario.
  desktop.xdotool({"type", "brisk.toml\t"});
  desktop.press("Return");

  REQUIRE(desktop.focus());
  CHECK(eventually([&] { return !is_shown("proust console"); }));
  REQUIRE(eventually([&] {
    desktop.xdotool({"key", "space", "Right"});
    return is_shown("proust console");
  }));
  CHECK(query(folder / "study.db", "SELECT subject, kind, key FROM trials") ==
        std::vector<std::string>(2, "-007 a|participant|Right"));
  console.signal(SIGTERM);
  CHECK(console.wait().status == 0);
}
