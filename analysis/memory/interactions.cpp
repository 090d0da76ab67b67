#include <fmt/core.h>

#include <array>
#include <set>

#include "analysis/memory/limits.hpp"
#include "analysis/memory/search.hpp"

namespace proust::memory {
namespace {

/// Strategies, with {0} and {1} for their counts.
struct Form {
  const char* combined;
  const char* plain;
};

constexpr std::array<const char*, 3> system_rows{"associations of", "working memory for",
                                                 "episodic memory cued by"};
constexpr std::array<const char*, 4> sources{"the observation", "an associate", "a held item",
                                             "a retrieved item"};
constexpr std::array<std::array<Form, 4>, 3> forms{{
    {{{"associate {0}", "none"},
      {"associate {0}, hold associate, associate held {1}", "none"},
      {"hold, move {0}, associate held {1}", "hold, move {0}"},
      {"cue, advance {0}, associate retrieved {1}", "cue, advance {0}"}}},
    {{{"hold, move {0}", "move {0}"},
      {"associate {0}, hold associate, move {1}", "hold, move {0}"},
      {"hold, move {0}, hold held, move {1}", "hold, move {0}"},
      {"cue, advance {0}, hold retrieved+cue, move {1}", "hold, move {0}"}}},
    {{{"cue, advance {0}", "none"},
      {"associate {0}, cue associate, advance {1}", "cue, advance {0}"},
      {"hold, move {0}, cue held, advance {1}", "cue, advance {0}"},
      {"cue, advance {0}, cue retrieved, advance {1}", "cue, advance {0}"}}},
}};

using Rows = std::set<std::vector<StateId>>;

/// Whether `plain` never leaves more states open than some row of `combined` does.
bool is_as_good(const Rows& plain, const Rows& combined) {
  std::vector<StateId> possible;
  for (const auto& row : combined) possible.insert(possible.end(), row.begin(), row.end());
  sort_uniquely(possible);
  return std::ranges::all_of(plain, [&](std::vector<StateId> row) {
    std::erase_if(row, [&](StateId state) { return !std::ranges::binary_search(possible, state); });
    return std::ranges::any_of(
        combined, [&](const auto& other) { return std::ranges::includes(other, row); });
  });
}

void work_out(const World& world, const Form& form, const SearchOptions& options,
              Interaction& cell) {
  double situations = 0;
  const auto strategy_of = [&](const char* pattern, int first, int second) {
    return parse_strategy(fmt::format(fmt::runtime(pattern), first, second), world.task());
  };
  const auto rows_of = [&](const Strategy& strategy) {
    const Tabulated result = tabulate(
        Program(world, {strategy, options.capacity, options.observation}), options.threads);
    check_size(situations += result.situations, 10 * max_situations, "situations");
    std::map<Observation, Rows> rows;
    for (const auto& [policy_state, states] : result.table)
      rows[policy_state.observation].insert(states);
    return rows;
  };
  const int largest = options.largest_count;
  std::map<Observation, std::set<Rows>> plain;
  for (int count = 0; count <= 2 * largest; ++count) {
    for (const auto& [seen, rows] : rows_of(strategy_of(form.plain, count, 0)))
      plain[seen].insert(rows);
  }
  for (int i = 0; i < largest * largest && !cell.witness; ++i) {
    const Strategy strategy = strategy_of(form.combined, 1 + i / largest, 1 + i % largest);
    for (const auto& combined : rows_of(strategy)) {
      const auto rivals = [&](const Rows& rows) { return is_as_good(rows, combined.second); };
      if (std::ranges::none_of(plain[combined.first], rivals)) cell.witness = strategy;
    }
  }
}

}  // namespace

std::vector<Interaction> interactions(const World& world, const SearchOptions& options) {
  std::vector<Interaction> cells;
  for (std::size_t row = 0; row < system_rows.size(); ++row) {
    for (std::size_t column = 0; column < sources.size(); ++column) {
      Interaction& cell = cells.emplace_back(Interaction{system_rows[row], sources[column]});
      try {
        work_out(world, forms[row][column], options, cell);
      } catch (const TooLarge&) {
        cell.complete = false;
      }
    }
  }
  return cells;
}

}  // namespace proust::memory
