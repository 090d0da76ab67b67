#include "analysis/memory/input/pomdp.hpp"
#include "tasks/input_error.hpp"

namespace proust::memory {
namespace {

std::vector<int> columns_of(const std::vector<Chance>& chances) {
  std::vector<int> columns;
  columns.reserve(chances.size());
  for (const Chance& chance : chances) columns.push_back(chance.column);
  return columns;
}

/// The possible columns of one row of T or O, which must sum to 1 or, unless `needed`, be empty.
std::vector<int> possible(const Pomdp& pomdp, char letter, int index, bool needed,
                          const std::string& name) {
  const ChanceRow& row = (letter == 'T' ? pomdp.moves : pomdp.sights)[index];
  const std::vector<Chance> chances = row.settled();
  if (sums_to_one(chances) || (chances.empty() && !needed)) return columns_of(chances);
  const std::string entry =
      fmt::format("`{}: {} : {}`", letter, pomdp.actions.all()[index / pomdp.states.size()],
                  pomdp.states.all()[index % pomdp.states.size()]);
  if (row.line() == 0) {
    throw InputError("{}, line {}: the file ends with no probabilities for {}. Add that row.", name,
                     pomdp.last_line, entry);
  }
  throw InputError("{}, line {}: the probabilities of {} sum to {:.4g}, not 1", name, row.line(),
                   entry, total_of(chances));
}

}  // namespace

Task parse_pomdp(std::string_view text, const std::string& name) {
  const Pomdp pomdp = read_pomdp(text, name);
  const int states = pomdp.states.size();
  const int rows = static_cast<int>(pomdp.moves.size());
  const bool is_mdp = pomdp.observations.size() == 0;
  Task task;
  task.name = name;
  task.start = columns_of(pomdp.start);
  task.states.resize(states);

  std::vector<bool> entered(rows);  // Whether the action can lead to the state.
  for (int row = 0; row < rows; ++row) {
    for (const StateId next : possible(pomdp, 'T', row, true, name)) {
      task.states[row % states].next.push_back(next);
      entered[row - row % states + next] = true;
    }
  }
  for (int row = 0; row < rows && !is_mdp; ++row) {
    for (const Observation seen : possible(pomdp, 'O', row, entered[row], name)) {
      task.states[row % states].seen_as.push_back(seen);
    }
  }

  Names observations = is_mdp ? pomdp.states : pomdp.observations;
  for (StateId id = 0; id < states; ++id) {
    State& state = task.states[id];
    state.name = pomdp.states.all()[id];
    sort_uniquely(state.next);
    sort_uniquely(state.seen_as);
    // Observations come on arrival, so a state that nothing leads to may have none. The name has a
    // space, so it cannot be one of the file's.
    if (state.seen_as.empty()) state.seen_as = {is_mdp ? id : observations.number("nothing yet")};
  }
  task.observations = observations.all();
  task.associates.resize(task.observations.size());
  task.has_episodes = true;
  return task;
}

}  // namespace proust::memory
