#pragma once

#include <catch2/catch.hpp>
#include <nlohmann/json.hpp>

#include "tests/support/process.hpp"

namespace proust::test {

/// An empty folder in which the real program runs.
struct Lab : TemporaryFolder {
  Outcome call(const std::vector<std::string>& words) const { return run_proust(words, path()); }

  /// The call must succeed.
  Outcome run(const std::vector<std::string>& words) const {
    Outcome outcome = call(words);
    CAPTURE(words, outcome.err);
    REQUIRE(outcome.status == 0);
    return outcome;
  }

  nlohmann::json json(std::vector<std::string> words) const {
    words.emplace_back("--json");
    return nlohmann::json::parse(run(words).out);
  }
};

}  // namespace proust::test
