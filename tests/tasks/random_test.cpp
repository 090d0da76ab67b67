#include "tasks/random.hpp"

#include <array>
#include <catch2/catch.hpp>
#include <set>

using namespace proust;

TEST_CASE("every parent and purpose and index gives its own seed") {
  const std::set<Seed> seeds{derive_seed(1, "007"), derive_seed(1, "7"), derive_seed(2, "7"),
                             derive_seed(1, "7", 1), derive_seed(Seed{1} << 32U | 1U, "7")};
  CHECK(seeds.size() == 5);
  CHECK(*seeds.rbegin() < Seed{1} << 53U);
}

TEST_CASE("a weighted draw follows its weights and never takes a zero") {
  Random random(1, "test");
  const std::array weights{0.0, 1.0, 3.0, 0.0};
  std::array<int, 4> counts{};
  for (int i = 0; i < 20000; ++i) ++counts.at(random.weighted(weights));
  CHECK(counts[0] + counts[3] == 0);
  CHECK(counts[2] == Approx(15000).margin(250));  // four standard deviations
}
