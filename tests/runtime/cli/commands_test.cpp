// What every command has in common, and init, through the real program.
#include <catch2/catch.hpp>
#include <set>

#include "tests/support/process.hpp"

namespace proust {
namespace {

using Catch::Contains;
using Words = std::vector<std::string>;

Words split_text(const std::string& text, char mark) {
  Words parts;
  std::istringstream stream(text);
  for (std::string part; std::getline(stream, part, mark);) parts.push_back(part);
  return parts;
}

/// What bash offers for the last of `typed`, in an empty folder.
std::set<std::string> completions(const Words& typed) {
  Words call{"bash", "-c",
             R"sh(source <("$0" completion); COMP_WORDS=("$0" "$@"); COMP_CWORD=$#
                  _proust "$0" "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}"
                  for word in "${COMPREPLY[@]}"; do echo "$word"; done)sh",
             PROUST_PROGRAM};
  call.insert(call.end(), typed.begin(), typed.end());
  const test::TemporaryFolder folder;
  const test::Outcome outcome = test::Process(call, folder.path()).wait();
  CHECK(outcome.err.empty());
  const Words lines = split_text(outcome.out, '\n');
  return {lines.begin(), lines.end()};
}

TEST_CASE("every command has an example in its help, and completes with that example's flags") {
  int commands = 0;
  for (const std::string& line : split_text(test::run_proust({"--help"}).out, '\n')) {
    if (!line.starts_with("  ")) continue;
    const std::string name = line.substr(2, line.find("  ", 2) - 2);
    INFO(name);
    ++commands;
    Words call = split_text(name, ' ');
    CHECK(completions(call).contains(call.back()));

    call.emplace_back("--help");
    const test::Outcome help = test::run_proust(call);
    CHECK(help.status == 0);
    REQUIRE_THAT(help.out, Contains("Examples:\n"));
    const std::string examples = help.out.substr(help.out.find("Examples:\n"));
    CHECK_THAT(examples, Contains("proust " + name));

    call.back() = "--";
    const std::set<std::string> flags = completions(call);
    CHECK(flags.contains("--help"));
    for (const std::string& example : split_text(examples, '\n')) {
      if (!example.starts_with("  proust " + name)) continue;
      for (const std::string& word : split_text(example, ' ')) {
        INFO(word);
        if (word.starts_with("--")) CHECK(flags.contains(word));
      }
    }
  }
  CHECK(commands > 20);
}

TEST_CASE("completion offers only what fits, and leaves a flag's value to bash") {
  using Offer = std::set<std::string>;
  CHECK(completions({"syn"}) == Offer{"synapse"});
  CHECK(completions({"--v"}) == Offer{"--version"});
  CHECK(completions({"help", "synapse", ""}) == Offer{"linear", "network", "pulse", "sweep"});
  CHECK(completions({"synapse", "network", "--tau-f"}) == Offer{"--tau-f"});
  CHECK(completions({"synapse", "linear", "--tau-f"}).empty());
  CHECK(completions({"run", "ret"}) == Offer{"returns"});
  CHECK(completions({"run", "returns", "--db", ""}).empty());
  CHECK(completions({"nonsense", "--"}).empty());
}

TEST_CASE("the version is the one that the citation gives") {
  const std::string version = split_text(test::run_proust({"--version"}).out, ' ').at(1);
  CHECK_THAT(test::read_file(PROUST_SOURCE "/CITATION.cff"), Contains("\nversion: " + version));
}

TEST_CASE("init copies a shipped scenario or memory task, comments and all") {
  const test::TemporaryFolder folder;
  CHECK(test::run_proust({"init"}, folder.path()).status == 0);
  CHECK(test::read_file(folder / "returns.toml") ==
        test::read_file(PROUST_SOURCE "/tasks/scenarios/returns.toml"));
  CHECK(test::run_proust({"schedule", "returns.toml"}, folder.path()).status == 0);

  CHECK_THAT(test::run_proust({"init", "parking", "my task.toml"}, folder.path()).out,
             Contains("proust memory"));
  CHECK(test::read_file(folder / "my task.toml") ==
        test::read_file(PROUST_SOURCE "/analysis/memory/input/tasks/parking.toml"));
}

TEST_CASE("init says why it cannot copy, and changes nothing") {
  const test::TemporaryFolder folder;
  folder.write("returns.toml", "mine");
  std::filesystem::create_symlink("elsewhere.toml", folder / "link.toml");
  const auto [call, cause] =
      GENERATE(table<Words, std::string>({{{"init"}, "already there"},
                                          {{"init", "demo", "link.toml"}, "already there"},
                                          {{"init", "retruns"}, "did you mean `returns`"},
                                          {{"init", "mine.toml"}, "The name comes first"},
                                          {{"init", "returns", "demo"}, "must end in .toml"},
                                          {{"init", "demo", "no/a.toml"}, "Cannot create no/a"}}));
  const test::Outcome outcome = test::run_proust(call, folder.path());
  CHECK(outcome.status == 2);
  CHECK_THAT(outcome.err, Contains(cause));
  CHECK(test::read_file(folder / "returns.toml") == "mine");
  CHECK(std::distance(std::filesystem::directory_iterator(folder.path()), {}) == 2);
}

}  // namespace
}  // namespace proust
